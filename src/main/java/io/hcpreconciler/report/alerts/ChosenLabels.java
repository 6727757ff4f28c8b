package io.hcpreconciler.report.alerts;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.support.BadInput;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The labels of a HostedCluster that its alerts carry, for a team's routing.
 *
 * @param keys by the label's name in an alert
 */
public record ChosenLabels(Map<String, String> keys) {
  private static final Set<String> OURS =
      Set.of(
          "alertname",
          "severity",
          "hub",
          "target_cluster",
          "folder",
          "rule",
          "finding",
          "incident");

  /** Each is {@code KEY} or {@code NAME=KEY}. A key's name is what follows its last slash. */
  public static ChosenLabels parse(List<String> given) {
    Map<String, String> keys = new TreeMap<>();
    for (String each : given) {
      int equals = each.indexOf('=');
      String key = each.substring(equals + 1).strip();
      String name =
          equals >= 0
              ? each.substring(0, equals).strip()
              : key.substring(key.lastIndexOf('/') + 1).replaceAll("[.-]", "_");
      if (key.isEmpty()
          || !name.matches("[a-zA-Z]\\w*")
          || OURS.contains(name)
          || !key.equals(keys.computeIfAbsent(name, any -> key))) {
        throw new BadInput(
            "--alert-label '%s' cannot be called '%s' in an alert; give it a name of its own, as in team=example.com/owner"
                .formatted(each, name));
      }
    }
    return new ChosenLabels(keys);
  }

  Map<String, String> of(ClusterReport cluster) {
    Map<String, String> labels = new TreeMap<>();
    keys.forEach((name, key) -> labels.put(name, cluster.labels().getOrDefault(key, "")));
    labels.values().removeIf(String::isEmpty);
    return labels;
  }

  static Map<String, String> among(Map<String, String> labels) {
    Map<String, String> chosen = new TreeMap<>(labels);
    chosen.keySet().removeAll(OURS);
    return chosen;
  }
}
