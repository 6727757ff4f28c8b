package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds clusters whose routers are Ready, for a test to keep traffic from them. */
final class Routing {
  static final String CANARY =
      "CanaryChecksSucceeding False CanaryChecksRepetitiveFailures Canary route checks are failing.";
  static final String NO_BALANCER =
      "LoadBalancerReady False LoadBalancerPending The LoadBalancer service is pending";

  private Routing() {}

  /** The YAML is for the default IngressController. */
  static TestCluster serving(String... yaml) {
    return serving(TestCluster.hosted(), yaml);
  }

  static TestCluster serving(TestCluster cluster, String... yaml) {
    return cluster
        .workers(3)
        .ingress("{status: {domain: apps.example.com}}")
        .edit(Input.INGRESS_CONTROLLERS, "default", yaml)
        .router("default", "worker-1")
        .router("default", "worker-2");
  }

  /** As a dump has it: no IngressControllers, and an operator that quotes their conditions. */
  static TestCluster dumped(String quoted) {
    return operator(
        TestCluster.hosted().workers(3).router("default", "worker-1"),
        "ingress",
        "Degraded True IngressDegraded The default ingress controller reports Degraded=True: DegradedConditions: a degraded state: "
            + quoted);
  }

  static TestCluster operator(TestCluster cluster, String name, String condition) {
    return cluster.add(Input.CLUSTER_OPERATORS, name, TestCluster.conditions(60, condition));
  }

  static TestCluster warn(
      TestCluster cluster, String kind, String name, String reason, String message) {
    return cluster.add(
        Input.ROUTER_EVENTS,
        name + reason,
        "{type: Warning, involvedObject: {kind: %s, name: %s}, reason: %s, message: '%s'}"
            .formatted(kind, name, reason, message));
  }

  /** A pod's status: unready for that long, with one container. */
  static String[] unready(int minutes, String phase, String container) {
    return new String[] {
      TestCluster.conditions(minutes, "Ready False ContainersNotReady"),
      "{status: {phase: %s, containerStatuses: [{name: main, ready: false, %s}]}}"
          .formatted(phase, container)
    };
  }

  static String waiting(String reason) {
    return "state: {waiting: {reason: " + reason + "}}";
  }

  /** A Route's status, from each router's "name status reason message". */
  static String answered(String... answers) {
    return Stream.of(answers)
        .map(each -> each.split(" ", 4))
        .map(
            p ->
                "{routerName: %s, conditions: [{type: Admitted, status: '%s', reason: %s, message: '%s'}]}"
                    .formatted((Object[]) p))
        .collect(Collectors.joining(", ", "{status: {ingress: [", "]}}"));
  }

  /** The messages of this family's findings that are nobody's symptom. */
  static List<String> causes(TestCluster cluster) {
    return cluster.report().causes().stream()
        .filter(each -> each.rule().startsWith("publishing/"))
        .map(Finding::message)
        .toList();
  }
}
