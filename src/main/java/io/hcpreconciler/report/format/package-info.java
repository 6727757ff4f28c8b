/** One writer for each format of the report. */
@NullMarked
package io.hcpreconciler.report.format;

import org.jspecify.annotations.NullMarked;
