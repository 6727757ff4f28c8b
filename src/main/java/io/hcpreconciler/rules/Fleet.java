package io.hcpreconciler.rules;

import static java.util.Comparator.comparing;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compares the clusters, and adds what that finds to their reports. Adding twice is harmless. */
final class Fleet implements UnaryOperator<ClusterReport> {
  private final Map<ClusterId, Function<ClusterReport, ClusterReport>> changes = new HashMap<>();
  private final Predicate<String> isSelected;
  private final BiFunction<Cluster, Problem, Finding> finding;

  Fleet(
      List<FleetRule<?>> rules,
      List<Cluster> outlines,
      Predicate<String> isSelected,
      BiFunction<Cluster, Problem, Finding> finding) {
    this.isSelected = isSelected;
    this.finding = finding;
    rules.forEach(rule -> compare(rule, outlines.stream().sorted(comparing(Cluster::id)).toList()));
  }

  /** A cluster cannot be compared with others without its HostedCluster. */
  static Stream<Unchecked> leftOut(List<FleetRule<?>> rules, Cluster cluster) {
    return cluster.id().isHosted()
            && cluster.reading(Input.HOSTED_CLUSTER) instanceof Reading.Absent absent
        ? rules.stream().map(rule -> new Unchecked(rule.declaration().id(), absent.reason()))
        : Stream.empty();
  }

  @Override
  public ClusterReport apply(ClusterReport report) {
    boolean skipped = report.status() == ClusterReport.Status.SKIPPED;
    return skipped ? report : changes.getOrDefault(report.clusterId(), same -> same).apply(report);
  }

  private <C> void compare(FleetRule<C> rule, List<Cluster> fleet) {
    Map<ClusterId, List<C>> claims = new HashMap<>();
    Map<String, List<C>> byName = new HashMap<>();
    for (Cluster cluster : fleet) {
      try {
        if (cluster.deletingSince().isEmpty() || rule.declaration().runsInDeletion()) {
          List<C> its = rule.claims(cluster).toList();
          its.forEach(c -> byName.computeIfAbsent(rule.name(c), any -> new ArrayList<>()).add(c));
          claims.put(cluster.id(), its);
        }
      } catch (RuntimeException e) {
        failed(rule, cluster, e);
      }
    }
    Map<String, Function<C, Optional<Problem>>> checks = new HashMap<>();
    for (Cluster cluster : fleet) {
      try {
        for (C claim : claims.getOrDefault(cluster.id(), List.of())) {
          checks
              .computeIfAbsent(
                  rule.name(claim), name -> rule.among(byName.getOrDefault(name, List.of())))
              .apply(claim)
              .ifPresent(problem -> found(rule, cluster, problem));
        }
      } catch (RuntimeException e) {
        failed(rule, cluster, e);
      }
    }
  }

  private void found(FleetRule<?> rule, Cluster cluster, Problem problem) {
    if (rule.disownsControlPlane()) {
      change(cluster, report -> report.withoutControlPlane(problem.message()));
    }
    if (isSelected.test(rule.declaration().id())) {
      Finding found = finding.apply(cluster, problem);
      change(cluster, report -> report.withFinding(found));
    }
  }

  private void failed(FleetRule<?> rule, Cluster cluster, RuntimeException e) {
    Unchecked why = new Unchecked(rule.declaration().id(), "the rule failed on its objects: " + e);
    change(cluster, r -> (isSelected.test(why.rule()) ? r.incomplete(why) : r).inDoubt());
  }

  private void change(Cluster cluster, UnaryOperator<ClusterReport> change) {
    changes.merge(cluster.id(), change, Function::andThen);
  }
}
