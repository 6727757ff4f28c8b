package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operators that fail when the default routers have nowhere to run. Always a symptom. */
public final class OperatorDegraded implements Rule {
  public static final String ID = "topology/operator-degraded";

  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              ID,
              "The ingress, console or authentication operator is Degraded because routers lack nodes")
          .needs(Input.CLUSTER_OPERATORS, Input.INGRESS_CONTROLLERS, Input.NODES)
          .uses(Routers.INPUTS)
          .atRuntime()
          .breaks(Part.OPERATORS);

  private static final Set<String> NEED_INGRESS = Set.of("ingress", "console", "authentication");
  private static final Pattern ABOUT_ROUTERS =
      Pattern.compile("route|ingress|healthz|schedul|replica", Pattern.CASE_INSENSITIVE);
  private static final Pattern OTHER_CAUSE =
      Pattern.compile(
          "x509|cert(ificate|s)|(LoadBalancer|DNS)Ready=False|identity ?provider|OAuthServerConfigObservation",
          Pattern.CASE_INSENSITIVE);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return problems(cluster, thresholds);
  }

  /** The operators that this rule tells of, so that no other need. */
  public static Set<String> reported(Cluster cluster, Thresholds thresholds) {
    return cluster.has(Input.NODES)
        ? problems(cluster, thresholds)
            .map(problem -> problem.subject().name())
            .collect(Collectors.toSet())
        : Set.of();
  }

  private static Stream<Problem> problems(Cluster cluster, Thresholds thresholds) {
    List<Problem> problems =
        cluster.all(Input.CLUSTER_OPERATORS).stream()
            .filter(operator -> NEED_INGRESS.contains(operator.name()))
            .flatMap(operator -> problem(operator).stream())
            .toList();
    return problems.isEmpty() || !routersLackNodes(cluster, thresholds)
        ? Stream.empty()
        : problems.stream();
  }

  /** As the placement rules see it, so that there is a cause for the symptom to stand under. */
  private static boolean routersLackNodes(Cluster cluster, Thresholds thresholds) {
    Cluster soon = Workers.joined(cluster, Workers.onTheirWay(cluster, thresholds));
    return !Workers.areScaledToZero(cluster)
        && Routers.in(soon).stream()
            .filter(routers -> routers.controller().isDefault() && routers.doubt().isEmpty())
            .filter(
                routers ->
                    routers.readyPods() < routers.replicas() || !routers.refusals().isEmpty())
            .anyMatch(routers -> routers.place().fallsShort());
  }

  private static Optional<Problem> problem(Resource operator) {
    List<Condition> faults =
        Stream.concat(
                operator.condition("Degraded").filter(Condition::isTrue).stream(),
                operator.condition("Available").filter(Condition::isFalse).stream())
            .toList();
    String said =
        faults.stream()
            .map(each -> each.reason() + " " + each.message())
            .collect(Collectors.joining(" "));
    if (faults.isEmpty()
        || OTHER_CAUSE.matcher(said).find()
        || !(operator.name().equals("ingress") || ABOUT_ROUTERS.matcher(said).find())) {
      return Optional.empty();
    }
    String state = faults.get(0).type().equals("Degraded") ? "Degraded" : "not Available";
    return Optional.of(
        Problem.error(RULE, operator, "The " + operator.name() + " operator is " + state)
            .evidence(
                faults.stream()
                    .map(
                        each ->
                            each.type()
                                + "="
                                + each.status()
                                + " "
                                + each.reason()
                                + ": "
                                + each.message())
                    .toList())
            .otherwise(
                "Give the default routers nodes to run on",
                "The operator recovers by itself once they run: kubectl -n openshift-ingress get pods -o wide"));
  }
}
