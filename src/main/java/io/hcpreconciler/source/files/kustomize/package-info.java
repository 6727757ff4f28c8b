/** Runs the user's own kustomize, once it is known to need nothing but local files. */
@NullMarked
package io.hcpreconciler.source.files.kustomize;

import org.jspecify.annotations.NullMarked;
