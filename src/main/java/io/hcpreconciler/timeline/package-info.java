/** What changed in a cluster, and what became of it, in the order of time. */
@NullMarked
package io.hcpreconciler.timeline;

import org.jspecify.annotations.NullMarked;
