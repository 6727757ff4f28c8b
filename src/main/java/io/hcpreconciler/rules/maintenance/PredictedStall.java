package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.VmInstance;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.Displacement;
import io.hcpreconciler.scheduling.Prospect;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A disruption budget that would refuse an eviction for good, in some order of evictions. */
final class PredictedStall implements MaintenanceRule {
  static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
          "maintenance/drain-blocked",
          "A disruption budget or a virtual machine would stall a simulated drain");

  /** How the names of the budgets that KubeVirt makes begin. */
  private static final String OF_KUBEVIRT = "kubevirt-";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Set<Kind> needs(Tenant tenant, Disruption disruption) {
    if (disruption.hit(tenant).stream().anyMatch(disruption::evicts)) {
      return Set.of(Kind.NODE, Kind.POD, Kind.DISRUPTION_BUDGET);
    }
    return disruption.drains() ? Set.of(Kind.NODE, Kind.POD) : Set.of();
  }

  @Override
  public Stream<Verdict> check(Tenant tenant, Disruption disruption) {
    List<PlacedPod> evicted = disruption.hit(tenant).stream().filter(disruption::evicts).toList();
    return evicted.isEmpty()
        ? Stream.empty()
        : Stream.concat(
            tenant.budgets().stream().flatMap(budget -> stall(tenant, budget, disruption).stream()),
            evicted.stream()
                .flatMap(
                    pod ->
                        machine(tenant, pod, disruption)
                            .or(() -> doubt(pod, disruption))
                            .stream()));
  }

  /** KubeVirt holds a machine's pod until the machine has left it, whatever its own budget says. */
  private static Optional<Verdict> machine(Tenant tenant, PlacedPod pod, Disruption disruption) {
    if (!pod.isVirtualMachine() || pod.state() == PlacedPod.State.PENDING) {
      return Optional.empty();
    }
    Optional<VmInstance> instance = disruption.occupancy().host().machineIn(pod);
    VmInstance.OnDrain eviction = VirtualWorkers.evictionOf(pod, disruption);
    String machine = VirtualWorkers.describe(pod);
    if (eviction == VmInstance.OnDrain.REFUSED) {
      return held(
          tenant,
          pod,
          "would stall the drain: its evictionStrategy is LiveMigrate, and it cannot migrate",
          instance.orElseThrow().obstacle(),
          "Restart the virtual machines that cannot migrate, one at a time, once the node is cordoned");
    } else if (eviction == VmInstance.OnDrain.MIGRATES
        && !disruption.displacement().of(pod).isSure()) {
      Prospect prospect = disruption.displacement().of(pod);
      return prospect.chance() == Prospect.Chance.UNKNOWN
          ? Optional.of(
              new Verdict.Unsure(
                  "the drain waits for " + machine + " to migrate, and " + prospect.reason()))
          : held(
              tenant,
              pod,
              prospect.chance() == Prospect.Chance.NONE
                  ? "would stall the drain: no node has room for it to migrate to"
                  : "may stall the drain: it may find no room to migrate to",
              NoRoom.describe(pod, prospect),
              "Make room for the virtual machines on another node");
    }
    return VirtualWorkers.doubt(pod, disruption)
        .or(
            () ->
                tenant.budgets().stream()
                    .filter(each -> each.pods().contains(pod))
                    .map(each -> each.budget().resource().name())
                    .filter(name -> !name.startsWith(OF_KUBEVIRT))
                    .findFirst()
                    .map(name -> "the budget " + name + " may hold " + machine))
        .map(Verdict.Unsure::new);
  }

  private static Optional<Verdict> held(
      Tenant tenant, PlacedPod pod, String what, String evidence, String cure) {
    return Optional.of(
        Problem.error(
                RULE, tenant.subject(pod), Words.capital(VirtualWorkers.describe(pod)) + " " + what)
            .detail(pod.component())
            .evidence(evidence.isEmpty() ? "Its LiveMigratable condition is False" : evidence)
            .otherwise(
                cure,
                "See where it stands: kubectl -n %s describe vmi %s"
                    .formatted(Shell.quote(pod.namespace()), Shell.quote(pod.component()))));
  }

  private static Optional<Verdict> doubt(PlacedPod pod, Disruption disruption) {
    return disruption
        .occupancy()
        .nodeOf(pod)
        .filter(Node::isDown)
        .map(
            node ->
                new Verdict.Unsure(
                    node.name() + " is NotReady, so its evicted pods may never end"));
  }

  private static Optional<Verdict> stall(
      Tenant tenant, Tenant.Budget budget, Disruption disruption) {
    // The server asks no budget about a pod that has yet to start.
    List<PlacedPod> asked =
        budget.pods().stream()
            .filter(
                pod ->
                    disruption.evicts(pod)
                        && pod.state() != PlacedPod.State.PENDING
                        && !pod.isVirtualMachine())
            .toList();
    if (asked.isEmpty()) {
      return Optional.empty();
    }
    BudgetRefusal refusal =
        new BudgetRefusal(tenant, budget, disruption, Allowance.of(budget, disruption));
    for (PlacedPod pod : asked) {
      if (tenant.budgets().stream().filter(each -> each.pods().contains(pod)).count() > 1) {
        return refusal.of(
            "would",
            List.of(pod),
            "the server evicts no pod that has several budgets",
            List.of(),
            refusal
                .away()
                .cure()
                .orElse("Remove all but one of the budgets of " + pod.component()));
      }
    }
    Allowance allowance = refusal.allowance;
    List<PlacedPod> healthy = asked.stream().filter(disruption.occupancy()::isServing).toList();
    List<PlacedPod> unready =
        budget.budget().alwaysEvictsUnreadyPods()
                || (allowance.desired() > 0 && allowance.healthy() >= allowance.desired())
            ? List.of()
            : asked.stream().filter(pod -> !healthy.contains(pod)).toList();
    List<PlacedPod> counted = Stream.concat(healthy.stream(), unready.stream()).toList();
    if (counted.size() <= allowance.evictions()) {
      return Optional.empty();
    } else if (allowance.evictions() == 0) {
      return refusal.of(
          "would",
          counted,
          "it needs %s, and has %d"
              .formatted(Words.count(allowance.desired(), "healthy pod"), allowance.healthy()),
          List.of(),
          refusal.cure());
    }
    return waitsInVain(refusal, healthy, counted);
  }

  /** The drain goes on only as replacements become Ready. */
  private static Optional<Verdict> waitsInVain(
      BudgetRefusal refusal, List<PlacedPod> healthy, List<PlacedPod> counted) {
    Displacement displacement = refusal.disruption.displacement();
    List<PlacedPod> away =
        counted.stream().filter(pod -> !healthy.contains(pod) || !comesBack(pod, refusal)).toList();
    // Of pods that are alike, the first to go gets the place that there is.
    boolean alike =
        counted.stream()
            .allMatch(pod -> healthy.contains(pod) && Displacement.areAlike(pod, counted.get(0)));
    int evictions = refusal.allowance.evictions();
    if (away.size() < evictions + (alike ? 1 : 0)) {
      return Optional.empty();
    }
    List<PlacedPod> unplaced =
        away.stream()
            .filter(pod -> displacement.moves(pod) && !displacement.of(pod).isSure())
            .toList();
    Function<Prospect.Chance, Long> count =
        chance -> unplaced.stream().filter(pod -> displacement.of(pod).chance() == chance).count();
    if (away.size() - count.apply(Prospect.Chance.UNKNOWN) < evictions + (alike ? 1 : 0)) {
      return unplaced.stream()
          .filter(pod -> displacement.of(pod).chance() == Prospect.Chance.UNKNOWN)
          .findFirst()
          .map(
              pod ->
                  new Verdict.Unsure(
                      "the drain waits for the replacement of "
                          + pod.name()
                          + ", and "
                          + displacement.of(pod).reason()));
    }
    return refusal.of(
        count.apply(Prospect.Chance.NONE) > evictions ? "would" : "may",
        counted,
        "it lets %d go at a time, and the drain would wait for a replacement".formatted(evictions),
        unplaced.stream().map(pod -> NoRoom.describe(pod, displacement.of(pod))).toList(),
        "Make room for %s on another node, or drain fewer nodes at once"
            .formatted(counted.get(0).component()));
  }

  /** A StatefulSet may create no pod while another of its pods is down. */
  private static boolean comesBack(PlacedPod pod, BudgetRefusal refusal) {
    Disruption disruption = refusal.disruption;
    return pod.owner().filter(Pod.Owner::replacesPods).isPresent()
        && disruption.displacement().of(pod).isSure()
        && !(pod.isOwnedBy("StatefulSet")
            && refusal.budget.pods().stream()
                .filter(other -> other.owner().equals(pod.owner()))
                .anyMatch(
                    other ->
                        disruption.loses(other)
                            || !disruption.occupancy().isServing(other)
                            || (disruption.evicts(other)
                                && !disruption.displacement().of(other).isSure())));
  }

  /** Words one budget's finding. */
  private record BudgetRefusal(
      Tenant tenant, Tenant.Budget budget, Disruption disruption, Allowance allowance) {
    Optional<Verdict> of(
        String certainty, List<PlacedPod> pods, String why, List<String> evidence, String cure) {
      Resource subject = budget.budget().resource().on(tenant.api());
      List<String> costs = costOfForce();
      return Optional.of(
          Problem.error(
                  RULE,
                  subject,
                  "The budget %s %s stall the drain: %s".formatted(subject.name(), certainty, why))
              .evidence(
                  pods.stream()
                      .map(pod -> pod.name() + " on " + pod.node() + " has to be evicted")
                      .toList())
              .evidence(away().evidence())
              .evidence(evidence)
              .evidence(
                  costs.isEmpty()
                      ? List.of()
                      : List.of(
                          "Forcing the drain, or rebooting without it, loses " + Words.list(costs)))
              .otherwise(cure, "See where it stands: " + Kubectl.command("describe", subject)));
    }

    /** A missing member shows in its workload, in its cluster's spec or in the budget's status. */
    Absences away() {
      List<PlacedPod> pods = budget.pods();
      int wanted =
          IntStream.concat(
                  IntStream.of(
                      disruption.occupancy().host().wanted(pods),
                      allowance.desired(),
                      budget.budget().expectedPods()),
                  tenant.essentials().stream()
                      .filter(each -> pods.containsAll(each.pods()))
                      .mapToInt(Essential::wanted))
              .max()
              .orElseThrow();
      return Absences.of(pods.get(0).component(), pods, wanted, disruption);
    }

    String cure() {
      String component = budget.pods().get(0).component();
      Optional<String> first = away().cure();
      if (first.isPresent()) {
        return first.get();
      } else if (budget.pods().stream().anyMatch(disruption::loses)) {
        return "Wait until the lost pods of %s are replaced".formatted(component);
      }
      return budget.pods().size() == 1
          ? "Agree on downtime, then delete the one pod of %s from the cordoned node"
              .formatted(component)
          : "Add a replica of %s, or relax its budget".formatted(component);
    }

    private List<String> costOfForce() {
      return tenant.essentials().stream()
          .filter(each -> !Collections.disjoint(each.pods(), budget.pods()))
          .filter(
              each ->
                  each.serving(disruption.occupancy()).stream()
                          .filter(pod -> !disruption.loses(pod) && !disruption.evicts(pod))
                          .count()
                      < each.needed())
          .map(Essential::loss)
          .toList();
    }
  }
}
