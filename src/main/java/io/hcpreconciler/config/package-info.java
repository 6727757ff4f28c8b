/** Settings, thresholds and waivers, as records. */
@NullMarked
package io.hcpreconciler.config;

import org.jspecify.annotations.NullMarked;
