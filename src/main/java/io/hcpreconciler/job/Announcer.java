package io.hcpreconciler.job;

import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.report.alerts.Alertmanagers;
import io.hcpreconciler.report.alerts.Alerts;
import io.hcpreconciler.report.format.PrometheusReport;
import io.hcpreconciler.store.Closing;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.Outbox;
import io.hcpreconciler.store.RunEvidence;
import io.hcpreconciler.store.StoredAlerts;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Stores what a run has to tell and then tells it, so that no crash or outage loses any. */
record Announcer(RunRequest request, Database database, Clock clock) {
  /** Takes in a finished run. Call it within {@link Database#exclusively}. */
  void store(Report report, RunEvidence evidence) {
    Audience audience = request.audience();
    new Outbox(database, request.shard())
        .add(
            new OpenFindings(database).update(report, evidence, audience.webhook() != null),
            report.run().finishedAt());
    // A run without an Alertmanager follows them too, since only it knows what it has closed.
    new StoredAlerts(database)
        .update(
            stored -> {
              Alerts alerts = new Alerts(stored, clock.instant());
              if (!stored.isEmpty()) {
                alerts.follow(open(), successors(evidence), hubsRead(report, evidence));
              }
              if (audience.alertmanagers() != null) {
                alerts.raise(report, audience.alertText());
              }
              return alerts.all();
            });
  }

  /** Takes in what a run that is still at work has found, if a cluster has newly gone down. */
  void storeOutages(Report report, RunEvidence evidence) {
    if (request.audience().alertmanagers() != null) {
      database.exclusively(
          () ->
              new StoredAlerts(database)
                  .update(
                      stored -> {
                        Alerts alerts = new Alerts(stored, clock.instant());
                        if (alerts.lacksAnOutageOf(report)) {
                          new OpenFindings(database).update(report, evidence, false);
                          alerts.raiseOutages(report, request.audience().alertText());
                        }
                        return alerts.all();
                      }));
    }
  }

  /** Posts all alerts, and then pushes the metrics, which say whether that worked. */
  void page(Report report) {
    Audience audience = request.audience();
    Alertmanagers.Delivery delivery =
        audience.alertmanagers() == null ? null : post(audience.alertmanagers());
    if (audience.pushgateway() != null) {
      audience
          .pushgateway()
          .push(PrometheusReport.render(report, delivery))
          .ifPresent(this::failed);
    }
  }

  void sendNotices() {
    if (request.audience().webhook() != null) {
      new Outbox(database, request.shard())
          .deliver(request.audience().webhook()::send)
          .ifPresent(this::failed);
    }
  }

  private Alertmanagers.Delivery post(Alertmanagers alertmanagers) {
    StoredAlerts stored = new StoredAlerts(database);
    List<Alert> sent = stored.all();
    Instant now = clock.instant();
    Alertmanagers.Delivery delivery = alertmanagers.post(sent, now);
    delivery.failures().forEach(this::failed);
    if (delivery.failures().isEmpty() && !sent.stream().allMatch(Alert::fires)) {
      database.exclusively(() -> stored.update(all -> Alerts.afterDelivery(all, sent, now)));
    }
    return delivery;
  }

  private void failed(String why) {
    request.progress().note(why + "; the next run tries again");
  }

  private Set<String> open() {
    return new OpenFindings(database)
        .all().stream()
            .map(TrackedFinding::finding)
            .filter(each -> each.severity() != Severity.INFO)
            .map(each -> each.fingerprint())
            .collect(Collectors.toSet());
  }

  private static Map<String, String> successors(RunEvidence evidence) {
    Map<String, String> successors = new HashMap<>();
    evidence
        .closings()
        .forEach(
            (fingerprint, closing) -> {
              if (closing instanceof Closing.Superseded superseded) {
                successors.put(fingerprint, superseded.by());
              }
            });
    return successors;
  }

  /** By every address, since one that had never answered was alerted on as a hub of its own. */
  private Set<String> hubsRead(Report report, RunEvidence evidence) {
    Set<String> read = new HashSet<>();
    evidence.hubs().forEach(hub -> read.addAll(KnownHubs.readOnly(database).keysLike(hub)));
    report.unreadHubs().forEach(hub -> read.remove(hub.management()));
    return read;
  }
}
