/** Each kind of write, with all that is particular to it. */
@NullMarked
package io.hcpreconciler.apply.action;

import org.jspecify.annotations.NullMarked;
