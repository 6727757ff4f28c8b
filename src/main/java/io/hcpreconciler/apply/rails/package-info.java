/** The limits on what is written, and when. */
@NullMarked
package io.hcpreconciler.apply.rails;

import org.jspecify.annotations.NullMarked;
