package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.rules.Grace;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A rule that judges each IngressController's routers against the nodes. */
interface RouterRule extends Rule {
  Optional<? extends Verdict> judge(Routers routers, Cluster cluster, Thresholds thresholds);

  static RuleDeclaration declare(String id, String summary) {
    return RuleDeclaration.everywhere(id, summary)
        .needs(Input.INGRESS_CONTROLLERS, Input.NODES)
        .uses(Routers.INPUTS)
        .uses(Input.DNS_ANSWERS)
        .bearsOnHealth();
  }

  @Override
  default Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    if (Workers.areScaledToZero(cluster)) {
      return Stream.empty();
    }
    return Routers.in(cluster).stream()
        .flatMap(
            routers ->
                routers.doubt().isPresent()
                    ? Stream.of(unsure(routers, routers.doubt().get()))
                    : judge(routers, cluster, thresholds).stream());
  }

  /** When the scheduler first refused one of them. */
  static Optional<Instant> since(Routers routers) {
    return Grace.earliest(routers.refusals().values().stream().map(Condition::since));
  }

  static Verdict unsure(Routers routers, String reason) {
    return new Verdict.Unsure("IngressController " + routers.controller().name() + ": " + reason);
  }

  /** What was asked for, and what the scheduler has made of it. */
  static List<String> evidence(Routers routers) {
    List<String> lines = new ArrayList<>();
    Map<String, String> selector = routers.pod().nodeSelector();
    lines.add(
        (routers.controller().nodeSelector().isPresent()
                ? "Node selector: "
                : "Default node selector: ")
            + (selector.isEmpty() ? "every node" : Selector.of(selector).display()));
    routers.refusals().entrySet().stream()
        .findFirst()
        .ifPresent(
            pod -> lines.add("Pod " + pod.getKey() + " is Pending: " + pod.getValue().message()));
    return lines;
  }

  static String setReplicas(Routers routers, int replicas) {
    return Kubectl.command("patch", routers.controller().resource())
        + " --type=merge -p '{\"spec\":{\"replicas\":"
        + replicas
        + "}}'";
  }
}
