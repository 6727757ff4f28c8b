/** Lists clusters and loads their snapshots, from an API server or from files. */
@NullMarked
package io.hcpreconciler.source;

import org.jspecify.annotations.NullMarked;
