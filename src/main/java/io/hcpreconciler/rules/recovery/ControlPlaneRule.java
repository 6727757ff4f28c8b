package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rule about how a hosted control plane's pods run. */
interface ControlPlaneRule extends Rule {
  Stream<? extends Verdict> judge(Cluster cluster, PodStates states);

  static RuleDeclaration declare(String id, String summary) {
    return RuleDeclaration.hosted(id, summary)
        .needs(Input.CONTROL_PLANE_PODS)
        .uses(Outages.INPUTS)
        .atRuntime()
        .quietWhenSkipped();
  }

  @Override
  default Stream<? extends Verdict> check(Cluster cluster, Thresholds thresholds) {
    if (ControlPlane.isPlainlyWell(cluster)) {
      return Stream.empty();
    }
    PodStates states = new PodStates(cluster, thresholds);
    // Otherwise a new pod that is no better than the old one would pass for a cure.
    List<String> early =
        states.plane().components().stream()
            .filter(states::isTooEarlyToTell)
            .map(Component::name)
            .toList();
    return Stream.concat(
        judge(cluster, states),
        early.isEmpty()
            ? Stream.empty()
            : Stream.of(
                new Verdict.Unsure(
                    "not Ready, but not for long enough to be stuck: "
                        + String.join(", ", early))));
  }

  /** Tells whether one pod is out for the cause's reason. */
  interface Reason {
    boolean holds(Cluster cluster, Problem cause, Replica replica);
  }

  /** Only where that reason is all that ails a workload: its other pods keep their own remedy. */
  static Link where(Reason reason) {
    return (cluster, cause, symptom) -> {
      List<Replica> out =
          ControlPlane.of(cluster).about(symptom).map(Component::notServing).orElse(List.of());
      return !out.isEmpty()
          && out.stream().allMatch(replica -> reason.holds(cluster, cause, replica));
    };
  }

  /** For each state that pods are in: one of them, the latest warning about it, and the others. */
  static List<String> evidence(Cluster cluster, List<Replica> replicas) {
    List<String> lines = new ArrayList<>();
    for (List<Replica> alike :
        replicas.stream()
            .collect(Collectors.groupingBy(Replica::state, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      Replica first = alike.get(0);
      lines.add(first.describe());
      // The scheduler's Event repeats its condition.
      cluster
          .latestWarning(first.pod().resource())
          .filter(warning -> !first.pod().isUnschedulable())
          .ifPresent(lines::add);
      if (alike.size() > 1) {
        lines.add(
            "The same for " + Words.list(alike.stream().skip(1).map(Replica::place).toList()));
      }
    }
    return lines;
  }
}
