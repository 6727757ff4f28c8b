/** Reads and writes YAML and JSON the way Kubernetes does. */
@NullMarked
package io.hcpreconciler.yaml;

import org.jspecify.annotations.NullMarked;
