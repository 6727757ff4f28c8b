package io.hcpreconciler.rules.maintenance;

import com.google.common.collect.Iterables;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.Prospect;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A cluster that would lose etcd quorum, every API server, router or worker, however briefly. */
final class PredictedOutage implements MaintenanceRule {
  static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
          "maintenance/outage",
          "A simulated change costs a cluster etcd quorum, or every API server, router or worker");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** Budgets that were not seen are taken to protect nothing. */
  @Override
  public Set<Kind> needs(Tenant tenant, Disruption disruption) {
    return Set.of(Kind.NODE, Kind.POD);
  }

  @Override
  public Stream<Verdict> check(Tenant tenant, Disruption disruption) {
    if (!tenant.isTouchedBy(disruption)) {
      return Stream.empty();
    }
    return Stream.of(
            tenant.essentials().stream().map(each -> outage(tenant, each, disruption)),
            VirtualWorkers.of(tenant, disruption).stream().map(each -> outage(tenant, each)),
            disruption.hit(tenant).stream().map(pod -> doubt(tenant, pod, disruption)))
        .flatMap(each -> each)
        .flatMap(Optional::stream);
  }

  private static Optional<Verdict> doubt(Tenant tenant, PlacedPod pod, Disruption disruption) {
    if (pod.isVirtualMachine()) {
      Optional<String> why = VirtualWorkers.doubt(pod, disruption);
      if (why.isPresent()) {
        return why.map(Verdict.Unsure::new);
      } else if (!tenant.cluster().id().isHosted() && VirtualWorkers.stops(pod, disruption)) {
        return Optional.of(
            new Verdict.Unsure(
                VirtualWorkers.describe(pod) + " may stop, and what runs in it is not known"));
      }
    }
    return disruption.mayPreemptEssential(pod)
        ? Optional.of(
            new Verdict.Unsure(
                pod.name()
                    + " may find room only by preempting an API server, an etcd member or a router"))
        : Optional.empty();
  }

  private static Optional<Verdict> outage(Tenant tenant, VirtualWorkers workers) {
    return workers
        .outage()
        .map(
            loss ->
                Problem.error(
                        RULE,
                        tenant.subject(workers.first()),
                        "It would lose %s: %s would stop".formatted(loss, workers.share()))
                    .detail("workers")
                    .evidence(workers.evidence())
                    .otherwise(workers.advice()));
  }

  private static Optional<Verdict> outage(
      Tenant tenant, Essential essential, Disruption disruption) {
    List<PlacedPod> serving = essential.serving(disruption.occupancy());
    List<PlacedPod> going =
        serving.stream().filter(pod -> disruption.loses(pod) || disruption.evicts(pod)).toList();
    int left = serving.size() - going.size() + held(tenant, essential, going, disruption);
    if (left >= essential.needed() || left == serving.size()) {
      return Optional.empty();
    }
    Absences away = Absences.of(essential.name(), essential.pods(), essential.wanted(), disruption);
    String message =
        serving.size() < essential.needed()
            ? "It has lost %s already, and would lose more of %s"
                .formatted(essential.loss(), essential.name())
            : "It would lose %s: %d of %s would be left, and it needs %d"
                .formatted(
                    essential.loss(),
                    left,
                    Words.count(serving.size(), "Ready pod"),
                    essential.needed());
    return Optional.of(
        Problem.error(RULE, tenant.subject(going.get(0)), message)
            .detail(essential.name())
            .evidence(going.stream().map(pod -> fate(pod, disruption)).toList())
            .evidence(away.evidence())
            .otherwise(
                away.cure()
                    .orElse(
                        essential.pods().size() == 1
                            ? "Agree on downtime: %s has one replica".formatted(essential.name())
                            : "Spread %s over more nodes or zones, or take fewer away at once"
                                .formatted(essential.name())),
                "See where its pods run: kubectl -n "
                    + Shell.quote(going.get(0).namespace())
                    + " get pods -o wide"));
  }

  /** How many of the pods that are to go their budgets keep running at the worst moment. */
  private static int held(
      Tenant tenant, Essential essential, List<PlacedPod> going, Disruption disruption) {
    List<PlacedPod> evicted = going.stream().filter(disruption::evicts).toList();
    if (evicted.isEmpty()) {
      return 0;
    }
    int held = 0;
    for (Tenant.Budget budget : Iterables.concat(tenant.budgets(), tenant.routerBudgets())) {
      long covered = evicted.stream().filter(budget.pods()::contains).count();
      if (covered > 0) {
        // The allowance grows if a pod of another component comes back.
        long others =
            budget.pods().stream()
                .filter(pod -> !essential.pods().contains(pod))
                .filter(pod -> disruption.loses(pod) || !disruption.occupancy().isServing(pod))
                .count();
        held =
            (int) Math.max(held, covered - Allowance.of(budget, disruption).evictions() - others);
      }
    }
    return held;
  }

  private static String fate(PlacedPod pod, Disruption disruption) {
    String where =
        pod.name() + " on " + pod.node() + (disruption.loses(pod) ? " is lost" : " is evicted");
    if (!disruption.displacement().moves(pod)) {
      return where + ", and nothing replaces it";
    }
    Prospect prospect = disruption.displacement().of(pod);
    return where
        + switch (prospect.chance()) {
          case SURE -> ", and its replacement has a node to start on";
          case NONE -> ", and no node takes its replacement";
          case CONTESTED, UNKNOWN -> ", and its replacement may find no node";
        };
  }
}
