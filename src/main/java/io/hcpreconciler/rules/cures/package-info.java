/** The named cures. Each is one file, and none is carried out unless it is asked for by name. */
@NullMarked
package io.hcpreconciler.rules.cures;

import org.jspecify.annotations.NullMarked;
