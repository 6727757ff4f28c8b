package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.Prospect;
import io.hcpreconciler.scheduling.RolloutRoom;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A control plane workload whose rollout would find no node. The next release's pods are taken to
 * be like the present ones.
 *
 * @param room empty if its management cluster was not seen
 */
record NoRoomToRoll(Optional<RolloutRoom> room) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/no-room-to-roll",
              "A control plane's rollout would find no management node for a new pod")
          .needs(Input.HOSTED_CLUSTER, Input.CONTROL_PLANE_STRATEGIES);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    String namespace = cluster.id().controlPlaneNamespace();
    Optional<String> unseen =
        room.isEmpty()
            ? Optional.of("its management cluster was not seen")
            : room.get().host().gaps().stream()
                .filter(
                    gap ->
                        gap.namespace().equals(namespace)
                            && (gap.kind() == Kind.NODE || gap.kind() == Kind.POD))
                .map(Host.Gap::reason)
                .findFirst();
    if (unseen.isPresent()) {
      return Stream.of(new Verdict.Unsure(unseen.get()));
    }
    Set<Pod.Owner> surging =
        cluster.all(Input.CONTROL_PLANE_STRATEGIES, Workload::new).stream()
            .filter(Workload::needsSurge)
            .map(Workload::asOwner)
            .collect(Collectors.toSet());
    Map<String, Verdict> byComponent = new TreeMap<>();
    Set<String> judged = new HashSet<>();
    for (PlacedPod pod : room.orElseThrow().in(namespace)) {
      if (pod.owner().filter(Pod.Owner::replacesPods).isPresent() && !pod.node().isEmpty()) {
        boolean surges = surging.contains(pod.owner().get());
        // One extra pod is as hard to place beside any of the old ones.
        if (!surges || judged.add(pod.component())) {
          judge(pod, surges)
              .ifPresent(verdict -> byComponent.putIfAbsent(pod.component(), verdict));
        }
      }
    }
    return byComponent.values().stream();
  }

  private Optional<Verdict> judge(PlacedPod pod, boolean surges) {
    Prospect prospect = surges ? room.orElseThrow().beside(pod) : room.orElseThrow().after(pod);
    if (prospect.isSure()) {
      return Optional.empty();
    } else if (prospect.chance() != Prospect.Chance.NONE) {
      return Optional.of(
          new Verdict.Unsure(
              "a new pod of " + pod.component() + " may get no node: " + prospect.reason()));
    }
    return Optional.of(
        Problem.error(
                RULE,
                pod.workload(Api.MANAGEMENT),
                surges
                    ? "The rollout of %s adds a pod first, and no node would take it"
                        .formatted(pod.component())
                    : "%s takes no new pod, and no other node would take the next %s"
                        .formatted(pod.node(), pod.name()))
            .evidence(Words.capital(prospect.reason()))
            .otherwise(
                surges
                    ? "Make room for one more pod of " + pod.component()
                    : "Uncordon " + pod.node() + ", or add a node like it",
                "See what is requested on each: kubectl describe nodes"));
  }
}
