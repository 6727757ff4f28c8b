package io.hcpreconciler.job;

import io.hcpreconciler.report.Pushgateway;
import io.hcpreconciler.report.Webhook;
import io.hcpreconciler.report.alerts.AlertText;
import io.hcpreconciler.report.alerts.Alertmanagers;
import org.jspecify.annotations.Nullable;

/** Whom a run tells, besides those who read its report. */
public record Audience(
    @Nullable Webhook webhook,
    @Nullable Alertmanagers alertmanagers,
    AlertText alertText,
    @Nullable Pushgateway pushgateway) {

  /** Whether somebody may be paged, and so must not wait for a long run's end. */
  boolean pages() {
    return alertmanagers != null || pushgateway != null;
  }
}
