/** Findings, remedies and the report. */
@NullMarked
package io.hcpreconciler.finding;

import org.jspecify.annotations.NullMarked;
