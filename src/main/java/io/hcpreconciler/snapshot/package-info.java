/** All that the rules may know about one cluster. */
@NullMarked
package io.hcpreconciler.snapshot;

import org.jspecify.annotations.NullMarked;
