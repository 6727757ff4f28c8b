package io.hcpreconciler.report.alerts;

import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs that share a state, each written as parts between semicolons:
 *
 * <ul>
 *   <li>{@code a down etcd! api<etcd}: a cluster, its health and its findings. A {@code !} marks an
 *       outage, {@code *} a cause that clusters can share, {@code ~} a warning and {@code <} a
 *       symptom. A {@code ?} after the health marks a cluster that was not read in full. The first
 *       letter of the name is its team.
 *   <li>{@code cured a/etcd}, {@code superseded a/api a/etcd} and {@code unreadable}, of the hub.
 * </ul>
 */
final class AlertRuns {
  static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final String ADDRESS = "https://hub:6443";

  private final Set<String> open = new HashSet<>();
  private final AlertText text;
  private List<Alert> stored = List.of();

  AlertRuns(String... chosenLabels) {
    text =
        new AlertText(ChosenLabels.parse(List.of(chosenLabels)), "rules", any -> Optional.empty());
  }

  List<Alert> stored() {
    return stored;
  }

  /**
   * What a receiver is newly told: {@code +} fires, {@code -} resolves, {@code >} is taken over.
   */
  String run(int minute, String run) {
    Instant now = START.plus(Duration.ofMinutes(minute));
    Map<String, String> successors = new HashMap<>();
    List<ClusterReport> clusters = new ArrayList<>();
    List<Unread> unread = new ArrayList<>();
    for (String part : run.split(";", -1)) {
      List<String> words = List.of(part.strip().split(" +", -1));
      switch (words.get(0)) {
        case "" -> {}
        case "cured" -> open.remove(words.get(1));
        case "superseded" -> {
          open.remove(words.get(1));
          successors.put(words.get(1), words.get(2));
        }
        case "unreadable" -> unread.add(new Unread(ADDRESS, null, "no answer", "east", ADDRESS));
        default -> clusters.add(cluster(words, now));
      }
    }
    clusters.forEach(each -> each.findings().forEach(finding -> open.add(finding.fingerprint())));
    Report report =
        Report.of(
            new Report.Run(1, false, "plan", "1", now, now, null), clusters, unread, List.of(), 0);
    Set<String> before =
        stored.stream().filter(Alert::fires).map(Alert::id).collect(Collectors.toSet());
    stored =
        new Alerts(stored, now)
                .follow(open, successors, clusters.isEmpty() ? Set.of() : Set.of(ADDRESS))
                .raise(report, text)
                .all()
                .stream()
                .map(each -> Json.mapper().convertValue(each, ObjectNode.class))
                .map(each -> Json.mapper().treeToValue(each, Alert.class))
                .toList();
    return stored.stream()
        .filter(alert -> alert.fires() != before.contains(alert.id()))
        .map(AlertRuns::change)
        .sorted()
        .collect(Collectors.joining(", "));
  }

  private static String change(Alert alert) {
    Map<String, String> labels = alert.labels();
    boolean isTakenOver = alert.annotations().get("summary").startsWith("Not cured");
    String subject =
        labels.containsKey("incident") ? "incident" : labels.getOrDefault("finding", "hub");
    return (alert.fires() ? "+" : isTakenOver ? ">" : "-")
        + Stream.of(labels.get("severity"), subject, labels.get("team"))
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" "));
  }

  private static ClusterReport cluster(List<String> words, Instant now) {
    String name = words.get(0);
    ObjectNode cluster =
        Json.object()
            .put("id", "clusters/" + name)
            .put("type", "hosted")
            .put("management", ADDRESS)
            .put("hub", "east")
            .put("readAt", now.toString())
            .put("status", words.get(1).endsWith("?") ? "incomplete" : "findings")
            .put("health", words.get(1).replace("?", ""));
    cluster.putObject("labels").put("example.com/team", name.substring(0, 1));
    cluster.putArray("unchecked");
    cluster
        .putArray("findings")
        .addAll(words.stream().skip(2).map(word -> finding(name, word)).toList());
    return Json.mapper().treeToValue(cluster, ClusterReport.class);
  }

  private static ObjectNode finding(String cluster, String word) {
    String[] names = word.replaceAll("[!*~]", "").split("<", -1);
    ObjectNode object =
        Json.object()
            .put("api", "management")
            .put("apiVersion", "v1")
            .put("kind", "Pod")
            .put("name", names[0]);
    ObjectNode finding =
        Json.object()
            .put("fingerprint", cluster + "/" + names[0])
            .put("rule", "recovery/" + names[0])
            .put("severity", word.contains("~") ? "warning" : "error")
            .put("message", names[0] + " fails")
            .put("causedBy", names.length > 1 ? cluster + "/" + names[1] : null)
            .put("outage", word.contains("!"))
            .set("object", object);
    finding.putArray("evidence");
    if (word.contains("*")) {
      finding
          .putObject("shared")
          .put("key", names[0])
          .put("message", names[0] + " is lost")
          .set("object", object)
          .putPOJO("remedy", Remedy.manual("Mend it", List.of()));
    }
    return finding;
  }
}
