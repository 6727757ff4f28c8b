/** Builds API clients: ours, and the confined ones for guests. */
@NullMarked
package io.hcpreconciler.kube;

import org.jspecify.annotations.NullMarked;
