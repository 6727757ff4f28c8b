package io.hcpreconciler.rules;

import io.hcpreconciler.snapshot.Cluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Links each symptom to its root cause. */
final class Causes {
  private Causes() {}

  /** Fingerprint of symptom to fingerprint of root cause. Earlier rules win where two explain. */
  static Map<String, String> link(
      List<Rule> rules, Cluster cluster, Map<String, Problem> problems) {
    Map<String, String> parents = new HashMap<>();
    for (Rule rule : rules) {
      problems.forEach(
          (causeKey, cause) -> {
            if (cause.rule().equals(rule.info().id())) {
              problems.forEach(
                  (symptomKey, symptom) -> {
                    // The root check keeps two problems that explain each other from hiding both.
                    if (!parents.containsKey(symptomKey)
                        && !root(parents, causeKey).equals(symptomKey)
                        && rule.explains(cluster, cause, symptom)) {
                      parents.put(symptomKey, causeKey);
                    }
                  });
            }
          });
    }
    return parents.keySet().stream()
        .collect(Collectors.toMap(key -> key, key -> root(parents, key)));
  }

  private static String root(Map<String, String> parents, String key) {
    String parent = parents.get(key);
    return parent == null ? key : root(parents, parent);
  }
}
