/** Reads clusters from their API servers. It never writes. */
@NullMarked
package io.hcpreconciler.source.live;

import org.jspecify.annotations.NullMarked;
