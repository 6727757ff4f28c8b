package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.HostPorts;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Two controllers on the host network that want the same ports on the same nodes. */
final class RouterPortConflict implements RouterRule {
  private static final RuleDeclaration RULE =
      RouterRule.declare(
              "placement/router-port-conflict",
              "IngressControllers on the host network compete for the same ports")
          // A node that is away can be what makes them compete, and one is away in every upgrade.
          .atRuntime();

  private static final int RIVALS_SHOWN = 5;

  /** Of two controllers that both still need nodes, the later one is at fault. */
  private static final Comparator<Routers> SENIORITY =
      Comparator.comparing((Routers each) -> !each.controller().isDefault())
          .thenComparing(Routers::created)
          .thenComparing(each -> each.controller().name());

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** Whether the routers would fit but for their rivals, and may not with them. */
  static boolean applies(Routers routers) {
    return shortfall(routers) != Shortfall.NONE;
  }

  @Override
  public Optional<Verdict> judge(Routers routers, Cluster cluster, Thresholds thresholds) {
    return switch (shortfall(routers)) {
      case NONE -> Optional.empty();
      case POSSIBLE ->
          Optional.of(
              RouterRule.unsure(
                  routers, "whether its routers get their ports depends on the scheduler's order"));
      case SURE -> Optional.of(problem(routers, routers.rivals(), routers.place()));
    };
  }

  private enum Shortfall {
    NONE,
    POSSIBLE,
    SURE
  }

  private static Shortfall shortfall(Routers routers) {
    List<Routers> rivals = routers.rivals();
    if (rivals.isEmpty() || !routers.placeWithout(rivals).fits()) {
      return Shortfall.NONE;
    }
    Placement placement = routers.place();
    int free = routers.vacancies().nodes().cardinality();
    int needed = routers.vacancies().needed();
    List<HostPorts> ports = rivals.stream().map(Routers::ports).distinct().toList();
    // Rivals that share no port with each other could sit on the same nodes.
    boolean exclusive =
        ports.stream().allMatch(a -> ports.stream().noneMatch(b -> a.sharedWith(b).isEmpty()));
    int surelyLost = 0;
    int possiblyLost = 0;
    for (Routers rival : rivals) {
      if (SENIORITY.compare(rival, routers) < 0) {
        int forced = routers.mustYieldTo(rival);
        surelyLost = exclusive ? surelyLost + forced : Math.max(surelyLost, forced);
        possiblyLost +=
            Math.min(routers.vacanciesSharedWith(rival).cardinality(), rival.vacancies().needed());
      }
    }
    if (placement.fallsShort() || (needed > 0 && free - surelyLost < needed)) {
      return Shortfall.SURE;
    }
    return needed > 0 && free - possiblyLost < needed ? Shortfall.POSSIBLE : Shortfall.NONE;
  }

  private static Problem problem(Routers routers, List<Routers> rivals, Placement placement) {
    List<Integer> ports =
        rivals.stream()
            .flatMap(rival -> routers.ports().sharedWith(rival.ports()).stream())
            .distinct()
            .sorted()
            .toList();
    Resource subject = routers.controller().resource();
    return Problem.error(
            RULE,
            subject,
            "%s and %s both want host %s %s, on too few nodes for all their routers"
                .formatted(
                    routers.controller().name(),
                    Words.list(rivals.stream().map(rival -> rival.controller().name()).toList()),
                    ports.size() == 1 ? "port" : "ports",
                    Words.list(ports)))
        .field(IngressController.STRATEGY)
        // The rivals' routers have no spare node because these have taken it.
        .accountsFor(rivals.stream().map(rival -> rival.controller().resource()))
        .since(RouterRule.since(routers))
        .evidence(RouterRule.evidence(routers))
        .evidence(
            Stream.concat(Stream.of(routers), rivals.stream().limit(RIVALS_SHOWN))
                .map(
                    each ->
                        each.controller().name() + " needs " + Words.count(each.replicas(), "node"))
                .toList())
        .nodes(placement.picture("router"))
        .otherwise(
            "Give the controllers different ports or different nodes",
            "Either set httpPort, httpsPort and statsPort under spec.endpointPublishingStrategy.hostNetwork to free ports (4.11 and later), and point its load balancer at them: "
                + Kubectl.command("edit", subject),
            "Or add nodes, and give each controller a node selector of its own.");
  }
}
