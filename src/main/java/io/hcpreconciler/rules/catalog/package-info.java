/** Puts the families of rules together. */
@NullMarked
package io.hcpreconciler.rules.catalog;

import org.jspecify.annotations.NullMarked;
