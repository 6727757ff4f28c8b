/** YAML and JSON as Kubernetes reads them. */
@NullMarked
package io.hcpreconciler.io.yaml;

import org.jspecify.annotations.NullMarked;
