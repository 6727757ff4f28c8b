/** Turns files, folders and archives into objects. */
@NullMarked
package io.hcpreconciler.source.files.read;

import org.jspecify.annotations.NullMarked;
