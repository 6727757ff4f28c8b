/** Writes snapshots. */
@NullMarked
package io.hcpreconciler.source.saved;

import org.jspecify.annotations.NullMarked;
