/** Runs, findings and the journal, in H2 or PostgreSQL, and the schema's migrations. */
@NullMarked
package io.hcpreconciler.store;

import org.jspecify.annotations.NullMarked;
