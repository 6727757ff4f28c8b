/** Works out which cluster each object from a file belongs to. */
@NullMarked
package io.hcpreconciler.source.files.layout;

import org.jspecify.annotations.NullMarked;
