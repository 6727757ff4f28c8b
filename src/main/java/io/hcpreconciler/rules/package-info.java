/** Runs the rules on a snapshot, links symptoms to causes and proves remedies. */
@NullMarked
package io.hcpreconciler.rules;

import org.jspecify.annotations.NullMarked;
