/** A team's own checks, written in CEL. */
@NullMarked
package io.hcpreconciler.rules.custom;

import org.jspecify.annotations.NullMarked;
