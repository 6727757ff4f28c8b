/** Rules about control planes that have stopped. */
@NullMarked
package io.hcpreconciler.rules.recovery;

import org.jspecify.annotations.NullMarked;
