/** Finds the mistakes in hand-written objects. */
@NullMarked
package io.hcpreconciler.source.files.check;

import org.jspecify.annotations.NullMarked;
