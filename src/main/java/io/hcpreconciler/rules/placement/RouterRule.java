package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.publishing.RoutersUnreachable;
import io.hcpreconciler.rules.topology.OperatorDegraded;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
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
        .explains(RoutersUnreachable::isExplained, RoutersUnreachable.ID)
        .needs(Input.INGRESS_CONTROLLERS, Input.NODES)
        .uses(Routers.INPUTS)
        .bearsOnHealth()
        .explains(RouterRule::failsTheDefault, OperatorDegraded.ID);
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

  /** The operators that need ingress depend on the default controller only. */
  private static boolean failsTheDefault(Cluster cluster, Problem cause, Problem symptom) {
    return cause.severity() == Severity.ERROR && new IngressController(cause.subject()).isDefault();
  }

  /** What is out of order while one of these routers has no node. */
  static Part[] served(Routers routers) {
    return routers.controller().isDefault() ? new Part[] {Part.INGRESS} : new Part[0];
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
