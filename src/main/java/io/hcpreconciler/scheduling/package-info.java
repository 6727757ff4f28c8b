/** Whether N replicas of a pod fit on a set of nodes, and if not, why. */
@NullMarked
package io.hcpreconciler.scheduling;

import org.jspecify.annotations.NullMarked;
