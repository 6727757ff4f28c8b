package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.scheduling.MovedPods;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What the turns of a roll have met. A problem that several meet is one finding. */
final class RollFindings {
  private static final int MOST_DOUBTS = 10;

  /** What one turn would meet. */
  record Met(
      String node,
      DrainsInTurn drains,
      Disruption disruption,
      Map<ClusterId, Assessment> clusters) {}

  /**
   * One problem, as the first turn met it.
   *
   * @param arrivals the pods that it needs to have moved; none if it is there as things are now
   */
  private record Found(Problem problem, Set<String> nodes, List<String> arrivals) {}

  private final Tenants tenants;
  private final List<MaintenanceRule> rules;
  private final BiPredicate<Tenant, Problem> isError;
  private final Map<ClusterId, Tenant> byId = new HashMap<>();
  private final Map<ClusterId, Map<String, Found>> found = new HashMap<>();
  private final Map<ClusterId, Set<Unchecked>> unchecked = new HashMap<>();
  private final Set<ClusterId> incomplete = new HashSet<>();
  private boolean unsafe;

  /** {@code isError} says whether a problem makes the roll unsafe, which a waived one does not. */
  RollFindings(Tenants tenants, List<MaintenanceRule> rules, BiPredicate<Tenant, Problem> isError) {
    this.tenants = tenants;
    this.rules = rules;
    this.isError = isError;
    tenants.all().forEach(tenant -> byId.put(tenant.cluster().id(), tenant));
  }

  Met meet(DrainsInTurn drains, MovedPods.Turn turn) {
    Disruption disruption = drains.at(turn);
    Map<ClusterId, Assessment> clusters = new LinkedHashMap<>();
    disruption
        .tenants()
        .all()
        .forEach(
            tenant ->
                clusters.put(tenant.cluster().id(), Assessment.of(tenant, disruption, rules)));
    return new Met(turn.node().name(), drains, disruption, clusters);
  }

  boolean isUnsafe() {
    return unsafe;
  }

  boolean addsError(Met met) {
    return met.clusters.entrySet().stream()
        .anyMatch(
            each ->
                each.getValue().problems().stream()
                    .filter(
                        problem ->
                            !of(each.getKey()).containsKey(problem.fingerprint(each.getKey())))
                    .anyMatch(
                        problem ->
                            isError.test(
                                Objects.requireNonNull(byId.get(each.getKey())), problem)));
  }

  boolean addsFirstDoubt(Met met) {
    return unchecked.isEmpty()
        && met.clusters.values().stream().anyMatch(each -> !each.unchecked().isEmpty());
  }

  void keep(Met met) {
    unsafe = unsafe || addsError(met);
    met.clusters.forEach(
        (id, assessment) -> {
          assessment.unchecked().forEach(each -> doubt(id, each));
          if (assessment.incomplete()) {
            incomplete.add(id);
          }
          for (Problem problem : assessment.problems()) {
            List<String> arrivals = arrivals(met, id, problem);
            Found known =
                of(id)
                    .computeIfAbsent(
                        problem.fingerprint(id),
                        any ->
                            new Found(
                                met.drains.explaining(problem, pod -> names(problem, id, pod)),
                                new TreeSet<>(),
                                arrivals));
            if (arrivals.isEmpty() || known.nodes.isEmpty()) {
              known.nodes.add(met.node);
            }
          }
        });
  }

  /** A pod's drain may stall, for this reason. */
  void doubt(PlacedPod pod, String reason) {
    doubt(tenants.of(pod).cluster().id(), new Unchecked(PredictedStall.RULE.id(), reason));
  }

  private void doubt(ClusterId id, Unchecked doubt) {
    Set<Unchecked> its = unchecked.computeIfAbsent(id, any -> new LinkedHashSet<>());
    if (its.size() < MOST_DOUBTS
        || its.stream().noneMatch(each -> each.rule().equals(doubt.rule()))) {
      its.add(doubt);
    }
  }

  private List<String> arrivals(Met met, ClusterId id, Problem problem) {
    return DrainsInTurn.arrivals(
        met.disruption.arrived().filter(pod -> names(problem, id, pod)), met.node);
  }

  /** Whether the evidence speaks of a pod that is the cluster's own, or that it shares. */
  private boolean names(Problem problem, ClusterId id, PlacedPod pod) {
    ClusterId owner = tenants.of(pod).cluster().id();
    String name = pod.isVirtualMachine() ? pod.component() : pod.name();
    return (owner.equals(id) || !owner.isHosted())
        && problem.evidence().stream().anyMatch(line -> (" " + line).contains(" " + name + " "));
  }

  private Map<String, Found> of(ClusterId id) {
    return found.computeIfAbsent(id, any -> new LinkedHashMap<>());
  }

  /** All that a cluster meets, with each problem saying where. */
  Assessment of(Tenant tenant) {
    ClusterId id = tenant.cluster().id();
    return new Assessment(
        of(id).values().stream().map(RollFindings::located).toList(),
        List.copyOf(unchecked.getOrDefault(id, Set.of())),
        incomplete.contains(id));
  }

  private static Problem located(Found found) {
    Problem problem = found.problem;
    return problem.retold(
        "%s (at %s%s)"
            .formatted(
                problem.message(),
                Words.list(found.nodes),
                found.arrivals.isEmpty() ? "" : ", if pods have moved there"),
        Stream.concat(found.arrivals.stream(), problem.evidence().stream()).toList(),
        problem.fault(),
        problem.manual());
  }
}
