/** Files that are replaced whole or not at all. */
@NullMarked
package io.hcpreconciler.io;

import org.jspecify.annotations.NullMarked;
