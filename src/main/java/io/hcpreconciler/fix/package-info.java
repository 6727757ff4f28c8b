/** Corrects manifests in place, with the smallest edit. */
@NullMarked
package io.hcpreconciler.fix;

import org.jspecify.annotations.NullMarked;
