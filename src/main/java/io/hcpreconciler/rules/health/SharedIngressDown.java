package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Grace;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The routers that publish every public cluster of a managed Azure service. */
final class SharedIngressDown implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted("health/shared-ingress", "The shared ingress has no Ready router")
          .uses(Input.SHARED_INGRESS_DEPLOYMENTS, Input.SHARED_INGRESS_PODS)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return cluster.hostedCluster().stream()
        .filter(SharedRouters::mayUseSharedIngress)
        .flatMap(hosted -> check(cluster, hosted));
  }

  private static Stream<Verdict> check(Cluster cluster, HostedCluster hosted) {
    if (cluster.reading(Input.SHARED_INGRESS_DEPLOYMENTS) instanceof Reading.Absent absent
        && hosted.exists()
        && SharedRouters.needsSharedIngress(hosted)) {
      return Stream.of(new Verdict.Unsure(absent.reason()));
    }
    return cluster.ifSeen(Input.SHARED_INGRESS_DEPLOYMENTS).stream()
        .map(Workload::new)
        .filter(each -> each.name().equals(SharedRouters.DEPLOYMENT) && each.hasNoReadyPod())
        .map(routers -> problem(cluster, hosted, routers));
  }

  private static Problem problem(Cluster cluster, HostedCluster hosted, Workload routers) {
    List<Replica> pods =
        cluster.ifSeen(Input.SHARED_INGRESS_PODS).stream()
            .map(Pod::new)
            .filter(pod -> routers.owns(pod) && !pod.isFinished())
            .map(pod -> Replica.of(pod, List.of()))
            .toList();
    Optional<Instant> since =
        routers
            .unavailableSince()
            .or(
                () ->
                    pods.stream()
                        .filter(each -> !each.pod().isReady())
                        .flatMap(each -> each.pod().readySince().stream())
                        .max(Comparator.naturalOrder()));
    Optional<String> refusal = routers.creationFailure().map(Condition::message);
    boolean isOff = routers.replicas() == 0;
    String message =
        Words.because(
            "The shared ingress %s, so the public endpoints of its clusters do not answer"
                .formatted(isOff ? "is scaled to zero" : "has no Ready router"),
            refusal.orElse(""));
    String summary = "Bring the routers back, in the namespace " + SharedRouters.NAMESPACE;
    String look =
        isOff
            ? Kubectl.command("scale --replicas=2", routers.resource())
            : "Look at them: "
                + pods.stream()
                    .findFirst()
                    .map(Replica::inspection)
                    .orElse(Kubectl.command("describe", routers.resource()));
    Severity severity = Grace.severity(cluster, since, Grace.SHORT);
    return Problem.of(RULE, severity, routers.resource(), message)
        .evidence(refusal.stream().toList())
        .evidence(Replica.evidence(pods))
        .evidence("0 of " + Words.count(routers.replicas(), "router") + " are Ready")
        .since(since)
        .stops(true)
        .outage(severity == Severity.ERROR && hosted.hasBeenAvailable())
        .shares(
            SharedCauses.of(
                "shared ingress " + routers.resource().uid(),
                routers.resource().ref(),
                message,
                summary,
                look))
        .otherwise(summary, look);
  }
}
