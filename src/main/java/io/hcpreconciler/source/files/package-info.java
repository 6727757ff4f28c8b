/** Reads clusters from manifests, dump folders, archives and saved snapshots. */
@NullMarked
package io.hcpreconciler.source.files;

import org.jspecify.annotations.NullMarked;
