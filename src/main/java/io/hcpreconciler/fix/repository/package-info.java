/** Finds a live object in a repository of manifests, and drafts a patch of it there. */
@NullMarked
package io.hcpreconciler.fix.repository;

import org.jspecify.annotations.NullMarked;
