/** What draining or losing management nodes would do. Only {@code simulate} runs these rules. */
@NullMarked
package io.hcpreconciler.rules.maintenance;

import org.jspecify.annotations.NullMarked;
