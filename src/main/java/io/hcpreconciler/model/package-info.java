/** The snapshot of one cluster, and what is found in it. Immutable, with no I/O. */
@NullMarked
package io.hcpreconciler.model;

import org.jspecify.annotations.NullMarked;
