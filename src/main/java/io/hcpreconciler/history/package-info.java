/** What the history command shows. */
@NullMarked
package io.hcpreconciler.history;

import org.jspecify.annotations.NullMarked;
