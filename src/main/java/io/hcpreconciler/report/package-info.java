/** Renders a report: one writer for each format. */
@NullMarked
package io.hcpreconciler.report;

import org.jspecify.annotations.NullMarked;
