/** Options, terminal output and exit codes. */
@NullMarked
package io.hcpreconciler.cli;

import org.jspecify.annotations.NullMarked;
