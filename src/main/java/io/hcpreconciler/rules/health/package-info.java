/**
 * Rules that keep a cluster which is unwell from being called clean, whether or not the cause is
 * known.
 */
@NullMarked
package io.hcpreconciler.rules.health;

import org.jspecify.annotations.NullMarked;
