package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.recovery.Outages;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A control plane that has served, and does not now: by its pods, or by its own account. */
final class ControlPlaneDown implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "health/control-plane-down", "A hosted cluster's API server or etcd is down")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Outages.INPUTS)
          .bearsOnHealth()
          .quietWhenSkipped();

  /** Deepest first. */
  private static final List<Map.Entry<String, String>> CONDITIONS =
      List.of(
          Map.entry("EtcdAvailable", "etcd has no quorum"),
          Map.entry("KubeAPIServerAvailable", "its API server is not available"),
          Map.entry("Available", "HyperShift finds it unavailable"));

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster
        .hostedCluster()
        .filter(HostedCluster::hasBeenAvailable)
        .flatMap(hosted -> problem(cluster, hosted, thresholds))
        .stream();
  }

  private static Optional<Problem> problem(
      Cluster cluster, HostedCluster hosted, Thresholds thresholds) {
    List<Outages.Outage> outages =
        Outages.in(cluster, thresholds).stream().filter(Outages.Outage::isCore).toList();
    Map<String, Condition> said = new LinkedHashMap<>();
    CONDITIONS.forEach(
        each ->
            hosted
                .resource()
                .condition(each.getKey())
                .filter(Condition::isFalse)
                .ifPresent(condition -> said.put(each.getValue(), condition)));
    Optional<String> why =
        outages.isEmpty()
            ? said.entrySet().stream()
                .findFirst()
                .map(first -> Words.because(first.getKey(), first.getValue().message()))
            : Optional.of(
                outages.stream()
                    .map(outage -> outage.name() + " " + outage.state())
                    .collect(Collectors.joining(", and ")));
    Optional<Instant> since =
        Stream.concat(
                outages.stream().map(Outages.Outage::since),
                said.values().stream().map(Condition::since))
            .flatMap(Optional::stream)
            .min(Instant::compareTo);
    return why.map(
        reason -> {
          Problem.Builder problem =
              Problem.of(
                      RULE,
                      Grace.severity(cluster, since, Grace.SHORT),
                      hosted.resource(),
                      "The control plane is down: " + reason)
                  .evidence(
                      outages.stream()
                          .limit(1)
                          .flatMap(outage -> outage.evidence().stream())
                          .toList())
                  .evidence(said.values().stream().map(Condition::describe).toList())
                  .outage(true)
                  .breaks(Part.API, Part.CONTROL_PLANE)
                  // Where its pods are well, what they do not cover is left.
                  .follows(
                      outages.isEmpty()
                          ? new Part[] {Part.API, Part.ENDPOINTS, Part.CONTROL_PLANE}
                          : new Part[] {Part.API});
          outages.forEach(outage -> problem.blames(outage.subject()));
          return problem.otherwise(
              "Bring back etcd first, then kube-apiserver",
              "See which pods are not Ready: kubectl -n "
                  + Shell.quote(hosted.controlPlaneNamespace())
                  + " get pods -o wide",
              "Delete no etcd pod or volume.");
        });
  }
}
