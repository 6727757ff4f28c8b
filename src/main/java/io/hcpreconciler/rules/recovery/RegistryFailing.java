package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One registry from which several workloads of a control plane cannot pull. */
final class RegistryFailing implements ControlPlaneRule {
  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(
              "recovery/registry-failing",
              "Several control plane workloads cannot pull from one registry")
          .explains(
              ControlPlaneRule.where(
                  (cluster, cause, replica) ->
                      PullFailure.of(cluster, replica)
                          .filter(failure -> failure.source().equals(cause.detail()))
                          .isPresent()),
              PodStuck.ID,
              EtcdQuorumLost.ID);

  private record Failing(Component component, Replica replica, PullFailure failure) {}

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> judge(Cluster cluster, PodStates states) {
    Map<String, List<Failing>> bySource = new TreeMap<>();
    for (Component component : states.plane().components()) {
      states.in(PodStates.State.STUCK, component).stream()
          .flatMap(
              replica ->
                  PullFailure.of(cluster, replica)
                      .map(failure -> new Failing(component, replica, failure))
                      .stream())
          .findFirst()
          .ifPresent(
              failing ->
                  bySource
                      .computeIfAbsent(failing.failure.source(), any -> new ArrayList<>())
                      .add(failing));
    }
    bySource.remove("");
    return bySource.values().stream()
        .filter(all -> all.size() > 1)
        .map(all -> problem(cluster, all));
  }

  private static Problem problem(Cluster cluster, List<Failing> all) {
    Failing first = all.get(0);
    return Problem.of(
            RULE,
            Collections.min(all.stream().map(each -> each.component.severity()).toList()),
            first.component.subject(),
            "%s cannot pull images from %s"
                .formatted(
                    Words.list(all.stream().map(each -> each.component.name()).toList()),
                    first.failure.source()))
        .detail(first.failure.source())
        .evidence(ControlPlaneRule.evidence(cluster, List.of(first.replica)))
        .breaks(Part.CONTROL_PLANE)
        .shares(first.failure.shared())
        .otherwise(
            Obstacle.IMAGE.summary,
            Obstacle.IMAGE.advice,
            "Look at it: " + Obstacle.IMAGE.inspection(first.replica));
  }
}
