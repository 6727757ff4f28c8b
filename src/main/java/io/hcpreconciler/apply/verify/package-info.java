/** Whether a change has cured. */
@NullMarked
package io.hcpreconciler.apply.verify;

import org.jspecify.annotations.NullMarked;
