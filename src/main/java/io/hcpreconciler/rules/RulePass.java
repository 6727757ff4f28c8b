package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One pass of the rules over one snapshot.
 *
 * @param problems by fingerprint
 * @param incomplete the rules that were unchecked because an input failed, not merely absent
 */
record RulePass(Map<String, Problem> problems, List<Unchecked> unchecked, Set<String> incomplete) {
  static RulePass of(List<Rule> rules, Cluster cluster, Thresholds thresholds) {
    RulePass result = new RulePass(new LinkedHashMap<>(), new ArrayList<>(), new HashSet<>());
    Optional<String> grace = InstallGrace.of(cluster, thresholds);
    for (Rule rule : rules) {
      if (rule.info().types().contains(cluster.id().type())
          && result.canRun(rule, cluster, grace)) {
        result.run(rule, cluster, thresholds);
      }
    }
    return result;
  }

  private boolean canRun(Rule rule, Cluster cluster, Optional<String> grace) {
    String id = rule.info().id();
    List<Reading> readings = rule.needs().stream().sorted().map(cluster::reading).toList();
    Optional<String> failure =
        readings.stream()
            .flatMap(r -> r instanceof Reading.Failed f ? Stream.of(f.reason()) : Stream.empty())
            .findFirst();
    failure.ifPresent(reason -> incomplete.add(id));
    Optional<String> obstacle =
        failure
            .or(
                () ->
                    readings.stream()
                        .flatMap(
                            r ->
                                r instanceof Reading.Absent a
                                    ? Stream.of(a.reason())
                                    : Stream.empty())
                        .findFirst())
            .or(() -> grace.filter(reason -> rule.judgesRuntime()));
    obstacle.ifPresent(reason -> unchecked.add(new Unchecked(id, reason)));
    return obstacle.isEmpty();
  }

  private void run(Rule rule, Cluster cluster, Thresholds thresholds) {
    String id = rule.info().id();
    try {
      for (Verdict verdict : rule.check(cluster, thresholds).toList()) {
        if (verdict instanceof Problem problem) {
          problems.putIfAbsent(problem.fingerprint(cluster.id()), problem);
        } else if (verdict instanceof Verdict.Unsure unsure
            && !unchecked.contains(new Unchecked(id, unsure.reason()))) {
          unchecked.add(new Unchecked(id, unsure.reason()));
        }
      }
    } catch (RuntimeException e) {
      // One tenant's odd object must not cost the rest of the fleet its check.
      unchecked.add(new Unchecked(id, "the rule failed on this cluster's objects: " + e));
      incomplete.add(id);
    }
  }
}
