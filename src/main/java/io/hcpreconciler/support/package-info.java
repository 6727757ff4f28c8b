/** Small things that know nothing of clusters. */
@NullMarked
package io.hcpreconciler.support;

import org.jspecify.annotations.NullMarked;
