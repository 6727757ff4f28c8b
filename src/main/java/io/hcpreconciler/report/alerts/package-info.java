/** Alerts for Alertmanager: which fire, what they say, and sending them. */
@NullMarked
package io.hcpreconciler.report.alerts;

import org.jspecify.annotations.NullMarked;
