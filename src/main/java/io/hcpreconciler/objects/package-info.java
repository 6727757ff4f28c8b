/** Kubernetes objects, and a view for each kind. */
@NullMarked
package io.hcpreconciler.objects;

import org.jspecify.annotations.NullMarked;
