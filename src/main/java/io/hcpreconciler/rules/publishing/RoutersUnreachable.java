package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Route;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Default routers that are Ready, while requests to their domain fail. */
public final class RoutersUnreachable implements Rule {
  public static final String ID = "publishing/routers-unreachable";
  private static final RuleDeclaration RULE =
      Ingress.declare(ID, "The routers are Ready, but requests to their domain do not arrive")
          // Without the agents, its cause could be hidden.
          .uses(Input.DNS_RECORDS, Input.KONNECTIVITY_DAEMON_SETS, Input.KONNECTIVITY_PODS)
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return Ingress.check(cluster, ingress -> judge(ingress, thresholds));
  }

  /** A default router without a node leaves its address unserved, but takes no name out of DNS. */
  public static boolean isExplained(Cluster cluster, Problem misplaced, Problem symptom) {
    return misplaced.severity() == Severity.ERROR
        && new IngressController(misplaced.subject()).isDefault()
        && symptom.follows().contains(Part.INGRESS);
  }

  private static Optional<Problem> judge(Ingress ingress, Thresholds thresholds) {
    if (!ingress.isDefault()
        || !ingress.isServing()
        || ingress.holds(IngressController.CANARY)
        || RouterLoadBalancer.isPending(ingress)
        || RouterDns.failure(ingress).isPresent()) {
      return Optional.empty();
    }
    // Older releases give no error with the canary check, and the oldest have no such check.
    Optional<Condition> canary = ingress.failing(IngressController.CANARY);
    Optional<Condition> client =
        ingress.clientErrors().stream()
            .filter(
                each ->
                    canary.isPresent()
                        ? RequestError.of(each.message()) != RequestError.UNKNOWN
                        : RequestError.of(each.message()).precedesRouters()
                            && ingress.hasLasted(each.since(), thresholds))
            .min(Comparator.comparing(each -> RequestError.of(each.message())));
    List<Condition> said = Stream.concat(canary.stream(), client.stream()).toList();
    RequestError error =
        said.stream()
            .map(each -> RequestError.of(each.message()))
            .filter(each -> each != RequestError.UNKNOWN)
            .findFirst()
            .orElse(RequestError.UNKNOWN);
    boolean certificate =
        canary.filter(each -> CertificateError.of(each.message()).isPresent()).isPresent();
    return said.isEmpty() || certificate
        ? Optional.empty()
        : Optional.of(problem(ingress, error, said));
  }

  private static Problem problem(Ingress ingress, RequestError error, List<Condition> said) {
    List<String> hosts =
        ingress.pods().stream()
            .filter(Pod::isReady)
            .map(Pod::nodeName)
            .distinct()
            .sorted()
            .toList();
    List<Node> nodes = ingress.cluster().ifSeen(Input.NODES).stream().map(Node::new).toList();
    List<String> masters =
        nodes.stream()
            .filter(Node::isControlPlane)
            .map(Node::name)
            .filter(hosts::contains)
            .toList();
    boolean passedThrough =
        ingress.cluster().hostedCluster().filter(Route::carriesAppsOf).isPresent();
    boolean unbalanced = !passedThrough && !hasLoadBalancer(ingress);
    boolean onMasters =
        unbalanced
            && error.fitsWrongBackends()
            && !hosts.isEmpty()
            && masters.size() == hosts.size()
            && nodes.stream().anyMatch(node -> !node.isControlPlane());

    Problem.Builder problem =
        ingress.error(
            RULE,
            onMasters
                ? "The routers run only on control plane nodes (%s), which the load balancer for %s may not cover"
                    .formatted(Words.list(masters), ingress.wildcard())
                : "Requests to %s fail though the routers are Ready: %s"
                    .formatted(ingress.wildcard(), error.phrase));
    said.forEach(
        each ->
            problem.evidence(
                each.type().equals(IngressController.CANARY) ? each.describe() : each.message()));
    if (!hosts.isEmpty()) {
      problem.evidence("Routers are Ready on " + Words.list(hosts));
    }
    List<String> steps = new ArrayList<>();
    if (onMasters) {
      steps.add(
          "Add the control plane nodes to the load balancer's backends for ports 80 and 443. Or set mastersSchedulable to false in schedulers.config.openshift.io/cluster, and then delete the routers one at a time.");
    }
    steps.add(error.advice);
    if (passedThrough) {
      problem.evidence(
          "Requests pass through the management cluster's router, which must admit wildcard Routes");
    } else if (unbalanced && (error.fitsWrongBackends() || error == RequestError.NO_NAME)) {
      problem.evidence(
          "These routers get no cloud load balancer and no DNS record: the site provides both");
      steps.add(
          "With no load balancer or ingress VIP, install one such as MetalLB, or point the record at the nodes that serve the routers' ports.");
    }
    steps.add(
        "Try it from a node: curl -kv "
            + Shell.quote(
                "https://canary-openshift-ingress-canary"
                    + ingress.wildcard().substring(1)
                    + (ingress.wildcard().equals("*.apps") ? ".DOMAIN" : "")));
    link(problem, ingress, error, nodes);
    return problem.otherwise("Make " + ingress.wildcard() + " lead to the routers", steps);
  }

  private static boolean hasLoadBalancer(Ingress ingress) {
    return !ingress.loadBalancers().isEmpty()
        || ingress
            .controller()
            .map(IngressController::strategy)
            .filter(type -> !type.isEmpty())
            .map(IngressController.LOAD_BALANCER::equals)
            .orElse(ingress.platform().has(Platform.Trait.BALANCES_ROUTERS));
  }

  private static void link(
      Problem.Builder problem, Ingress ingress, RequestError error, List<Node> nodes) {
    // A hosted cluster's canary check leaves its control plane through konnectivity.
    problem.follows(Part.KONNECTIVITY);
    if (error == RequestError.NO_NAME) {
      return;
    }
    problem.follows(Part.INGRESS);
    if (nodes.stream()
        .filter(Node::isDown)
        .anyMatch(
            node -> ingress.pods().stream().anyMatch(pod -> pod.nodeName().equals(node.name())))) {
      problem.follows(Part.NODES);
    }
    Stream.of("dns", "network")
        .flatMap(name -> ingress.operator(name).stream())
        .filter(
            operator ->
                operator.isNot("Available")
                    || (operator.is("Degraded") && error == RequestError.NO_RESOLVER))
        .forEach(problem::blames);
  }
}
