package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.topology.OperatorDegraded;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * ClusterOperators that are unavailable or Degraded, each under the first one that it depends on.
 */
final class ClusterOperatorUnwell implements Rule {
  private static final String ID = "health/cluster-operator";

  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(ID, "A ClusterOperator is unavailable or Degraded")
          .needs(Input.CLUSTER_OPERATORS)
          .uses(Routers.INPUTS)
          .atRuntime()
          .explains(ClusterOperatorUnwell::isNeededBy, ID);

  /**
   * A cluster works without these, and one with no way to the internet has them Degraded for good.
   */
  private static final Set<String> OPTIONAL =
      Set.of("insights", "openshift-samples", "marketplace");

  /** Every other operator needs these, each of which needs those before it. */
  private static final List<String> BASE =
      List.of("etcd", "kube-apiserver", "network", "dns", "openshift-apiserver");

  /** Those whose mere degradation shows in another. */
  private static final Map<String, Set<String>> NEEDS =
      Map.of(
          "kube-apiserver", Set.of("etcd"),
          "openshift-apiserver", Set.of("etcd", "kube-apiserver", "network"),
          "dns", Set.of("network"),
          "ingress", Set.of("network", "dns", "cloud-credential"),
          "authentication",
              Set.of("ingress", "network", "dns", "openshift-apiserver", "kube-apiserver"),
          "console", Set.of("authentication", "ingress", "network", "dns"),
          "image-registry", Set.of("storage", "cloud-credential"),
          "monitoring", Set.of("storage", "ingress", "network", "dns"),
          "cluster-autoscaler", Set.of("machine-api"),
          "control-plane-machine-set", Set.of("machine-api"));

  /** What else is behind an operator, besides missing nodes and a control plane that is down. */
  private static final Map<String, List<Part>> FOLLOWS =
      Map.of(
          "ingress", List.of(Part.INGRESS, Part.KONNECTIVITY),
          "authentication", List.of(Part.INGRESS),
          "console", List.of(Part.INGRESS, Part.KONNECTIVITY),
          "monitoring", List.of(Part.KONNECTIVITY),
          "machine-api", List.of(Part.MACHINES),
          "machine-config", List.of(Part.NODE_UPDATES));

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    List<Resource> unwell =
        cluster.all(Input.CLUSTER_OPERATORS).stream()
            .filter(operator -> !faults(operator).isEmpty())
            .toList();
    if (unwell.isEmpty() || Grace.isWorkerless(cluster)) {
      return Stream.empty();
    }
    Set<String> told = OperatorDegraded.reported(cluster, thresholds);
    // The deepest come first, so that they and not their dependants claim the general findings.
    return unwell.stream()
        .filter(operator -> !told.contains(operator.name()))
        .sorted(
            Comparator.comparingInt(
                operator -> Math.floorMod(BASE.indexOf(operator.name()), BASE.size() + 1)))
        .map(operator -> problem(cluster, thresholds, operator));
  }

  private static boolean isNeededBy(Cluster cluster, Problem cause, Problem symptom) {
    String needed = cause.subject().name();
    String dependant = symptom.subject().name();
    boolean isBase =
        BASE.contains(needed)
            && (!BASE.contains(dependant) || BASE.indexOf(needed) < BASE.indexOf(dependant));
    return NEEDS.getOrDefault(dependant, Set.of()).contains(needed)
        || (isBase && cause.subject().isNot("Available"));
  }

  private static List<Condition> faults(Resource operator) {
    return Stream.concat(
            operator.condition("Available").filter(Condition::isFalse).stream(),
            operator.condition("Degraded").filter(Condition::isTrue).stream())
        .toList();
  }

  private static Problem problem(Cluster cluster, Thresholds thresholds, Resource operator) {
    List<Condition> faults = faults(operator);
    boolean optional = OPTIONAL.contains(operator.name());
    Severity severity =
        optional
            ? Severity.WARNING
            : Collections.min(
                faults.stream()
                    .map(fault -> Grace.severity(cluster, fault.since(), thresholds.stuckAfter()))
                    .toList());
    // Degraded usually says why, and Available only what.
    String said =
        faults.stream()
            .map(Condition::message)
            .filter(message -> !message.isBlank())
            .reduce((first, last) -> last)
            .orElse("");
    return Problem.of(
            RULE,
            severity,
            operator,
            Words.because(
                "The "
                    + operator.name()
                    + " operator is "
                    + (faults.get(0).type().equals("Available") ? "unavailable" : "degraded"),
                said))
        .evidence(faults.stream().map(Condition::describe).toList())
        .breaks(optional ? new Part[0] : new Part[] {Part.OPERATORS})
        .follows(Part.NODES, Part.API, Part.CONTROL_PLANE)
        .follows(FOLLOWS.getOrDefault(operator.name(), List.of()).toArray(Part[]::new))
        .otherwise(
            optional
                ? "Repair it, or waive this: the cluster works without it"
                : "Repair what the operator runs",
            "Its status lists its namespaces and objects: " + Kubectl.command("describe", operator),
            "Gather them with their logs: oc adm inspect "
                + Shell.quote("clusteroperator/" + operator.name()));
  }
}
