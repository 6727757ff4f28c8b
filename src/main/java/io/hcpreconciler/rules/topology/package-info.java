/** Rules about machines, node pools and networks. */
@NullMarked
package io.hcpreconciler.rules.topology;

import org.jspecify.annotations.NullMarked;
