/** Rules about where routers and control planes can run. */
@NullMarked
package io.hcpreconciler.rules.placement;

import org.jspecify.annotations.NullMarked;
