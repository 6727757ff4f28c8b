/** The Spring Batch job, and its restart. */
@NullMarked
package io.hcpreconciler.job;

import org.jspecify.annotations.NullMarked;
