package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.report.alerts.Alertmanagers;
import io.hcpreconciler.support.SafeText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prometheus's text format. Labels name clusters, rules and incidents, and never a pod. */
public final class PrometheusReport {
  private final StringBuilder out = new StringBuilder();
  private final Report report;

  private PrometheusReport(Report report) {
    this.report = report;
  }

  static String render(Report report) {
    return render(report, null);
  }

  /** The delivery is null unless alerts have been posted. */
  public static String render(Report report, Alertmanagers.@Nullable Delivery delivery) {
    PrometheusReport metrics = new PrometheusReport(report);
    metrics.run();
    metrics.clusters();
    metrics.incidents();
    metrics.hubs();
    metrics.alertmanagers(delivery);
    return metrics.out.toString();
  }

  private void run() {
    Report.Run run = report.run();
    single(
        "last_success_timestamp_seconds",
        "When the last run that wrote a report ended, or a long run last looked for outages.",
        run.finishedAt().getEpochSecond());
    single(
        "run_duration_seconds",
        "How long the run took.",
        Duration.between(run.startedAt(), run.finishedAt()).toMillis() / 1000.0);
    single("clusters", "Clusters in the run.", report.summary().clusters());
    single("errors", "Open findings of severity error.", report.summary().errors());
    single("warnings", "Open findings of severity warning.", report.summary().warnings());
    single(
        "incomplete", "Clusters and files that could not be read.", report.summary().incomplete());
    single("changes", "Writes that the run made.", report.summary().changes());
  }

  private void hubs() {
    Map<String, Integer> series = new TreeMap<>();
    report
        .unreadHubs()
        .forEach(each -> series.put(labels(List.of("hub", String.valueOf(each.hub()))), 1));
    gauge("hub_unreadable", "1 for each hub that could not be read.", series);
  }

  private void alertmanagers(Alertmanagers.@Nullable Delivery delivery) {
    Map<String, Integer> series = new TreeMap<>();
    if (delivery != null) {
      series.put(labels(List.of("state", "reached")), delivery.reached());
      series.put(labels(List.of("state", "failed")), delivery.failures().size());
    }
    gauge(
        "alertmanagers",
        "Alertmanagers that took the run's alerts, and those that did not. Only --pushgateway gets it.",
        series);
  }

  private void incidents() {
    single("incidents", "Causes that several clusters have in common.", report.incidents().size());
    Map<String, Integer> series = new TreeMap<>();
    for (Incident each : report.incidents()) {
      series.put(
          labels(
              List.of(
                  "incident",
                  each.id(),
                  "hub",
                  Objects.requireNonNullElse(each.hub(), ""),
                  "management",
                  Objects.requireNonNullElse(each.management(), ""),
                  "severity",
                  each.severity().kebab(),
                  "kind",
                  each.object().kind())),
          each.clusters().size());
    }
    gauge("incident_clusters", "The clusters that each incident hits.", series);
  }

  private void clusters() {
    perCluster(
        "cluster_health",
        "1 for the health that each cluster has.",
        c -> Stream.of(List.of("health", c.health().kebab())));
    perCluster(
        "cluster_status",
        "1 for the status that each cluster has.",
        c -> Stream.of(List.of("status", c.status().kebab())));
    perCluster(
        "findings",
        "Open findings. A symptom is explained by another finding, its cause.",
        c ->
            c.open().stream()
                .map(
                    f ->
                        List.of(
                            "rule", f.rule(),
                            "severity", f.severity().kebab(),
                            "role", f.causedBy() == null ? "cause" : "symptom")));
    perCluster(
        "waived_findings",
        "Findings that a waiver covers.",
        c ->
            c.findings().stream()
                .filter(f -> f.waived() != null)
                .map(f -> List.of("rule", f.rule())));
    perCluster(
        "unchecked_rules",
        "Rules that could not judge the cluster.",
        c -> c.unchecked().stream().map(Unchecked::rule).distinct().map(rule -> List.of()));
    perCluster(
        "remedies",
        "Remedies that apply took up, by outcome.",
        c ->
            c.findings().stream()
                .map(Finding::remedy)
                .flatMap(
                    r ->
                        r == null || r.outcome() == null
                            ? Stream.empty()
                            : Stream.of(List.of("outcome", r.outcome().kebab()))));
    perCluster(
        "given_up_findings",
        "Findings that used up their attempts, and need a person.",
        c ->
            c.open().stream()
                .filter(f -> f.remedy() != null && f.remedy().givenUp())
                .map(f -> List.of("rule", f.rule())));
  }

  private void single(String name, String help, Number value) {
    gauge(name, help, Map.of(labels(List.of()), value));
  }

  /** Counts the things of each cluster that have the same labels, given as names and values. */
  private void perCluster(
      String name, String help, Function<ClusterReport, Stream<List<String>>> things) {
    Map<String, Integer> series = new TreeMap<>();
    for (ClusterReport cluster : report.clusters()) {
      List<String> identity =
          List.of(
              // Not "cluster": Prometheus set-ups commonly attach a label of that name themselves.
              "target_cluster", cluster.id(),
              "hub", Objects.requireNonNullElse(cluster.hub(), ""),
              "management", Objects.requireNonNullElse(cluster.management(), ""),
              "folder", Objects.requireNonNullElse(cluster.folder(), ""));
      things
          .apply(cluster)
          .map(own -> labels(Stream.concat(identity.stream(), own.stream()).toList()))
          .forEach(labels -> series.merge(labels, 1, Integer::sum));
    }
    gauge(name, help, series);
  }

  private void gauge(String name, String help, Map<String, ? extends Number> series) {
    String metric = "hcp_reconciler_" + name;
    out.append("# HELP %s %s\n# TYPE %s gauge\n".formatted(metric, help, metric));
    series.forEach((labels, value) -> out.append(metric + labels + " " + value + "\n"));
  }

  private String labels(List<String> namesAndValues) {
    List<String> all = new ArrayList<>(namesAndValues);
    all.addAll(List.of("shard", Objects.requireNonNullElse(report.run().shard(), "")));
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < all.size(); i += 2) {
      String value = SafeText.oneLine(all.get(i + 1)).replace("\\", "\\\\").replace("\"", "\\\"");
      if (!value.isEmpty()) {
        pairs.add(all.get(i) + "=\"" + value + "\"");
      }
    }
    return pairs.isEmpty() ? "" : "{" + String.join(",", pairs) + "}";
  }
}
