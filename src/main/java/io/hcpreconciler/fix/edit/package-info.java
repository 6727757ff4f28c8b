/** Changes values in YAML or JSON text, and nothing else in it. */
@NullMarked
package io.hcpreconciler.fix.edit;

import org.jspecify.annotations.NullMarked;
