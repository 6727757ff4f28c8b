/** Gates, writes, verifies and undoes remedies: the only code that changes a cluster. */
@NullMarked
package io.hcpreconciler.apply;

import org.jspecify.annotations.NullMarked;
