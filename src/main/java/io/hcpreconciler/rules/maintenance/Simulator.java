package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the maintenance rules on a change, and on each management node by itself. */
public final class Simulator {
  private static final List<MaintenanceRule> DECISIVE =
      List.of(new PredictedOutage(), new PredictedStall());
  private static final List<MaintenanceRule> ALL =
      Stream.concat(DECISIVE.stream(), Stream.of(new NoRoom(), new WorkersStop())).toList();

  /** In a roll, a pod without a node only waits until its own is back. */
  private static final List<MaintenanceRule> OF_ROLL =
      ALL.stream().filter(rule -> !(rule instanceof NoRoom)).toList();

  private static final int MOST_STEPS = 10;

  /** The report of every cluster, with every rule, and the answer for them all. */
  public record Prediction(List<ClusterReport> clusters, Simulation simulation) {}

  private final Rulebook rulebook;
  private final Instant readAt;

  public Simulator(Rulebook rulebook, Instant readAt) {
    this.rulebook = rulebook;
    this.readAt = readAt;
  }

  public static List<RuleInfo> rules(Simulation.Scenario scenario) {
    return (scenario.roll() == null ? ALL : OF_ROLL)
        .stream().map(rule -> rule.declaration().info()).toList();
  }

  public static List<RuleInfo> rules() {
    return ALL.stream().map(rule -> rule.declaration().info()).toList();
  }

  /**
   * Judges each management cluster that the scenario touches.
   *
   * @param unread what could not be used at all, and may hold anything
   * @throws BadInput if the scenario names a node or zone that does not exist
   */
  public Prediction run(List<Host> hosts, List<Unread> unread, Simulation.Scenario scenario) {
    if (unread.isEmpty()
        && hosts.stream()
            .flatMap(host -> host.gaps().stream())
            .noneMatch(gap -> gap.kind() == Kind.NODE && gap.failed())) {
      requireKnown(hosts, scenario);
    }
    List<ClusterReport> clusters = new ArrayList<>();
    List<Simulation.NodeOutlook> nodes = new ArrayList<>();
    List<Simulation.Turn> order = new ArrayList<>();
    // A cluster whose nodes were not seen could be on any.
    Optional<String> blind =
        unread.stream()
            .map(Unread::display)
            .findFirst()
            .or(
                () ->
                    hosts.stream()
                        .filter(host -> host.nodes().isEmpty())
                        .flatMap(host -> host.hosted().stream())
                        .findFirst()
                        .map(
                            cluster ->
                                "the nodes that "
                                    + cluster.id().name()
                                    + " runs on were not seen"));
    for (Host host : hosts) {
      Set<String> drained = names(host, node -> scenario.drain().contains(node.name()));
      Set<String> lost = names(host, node -> scenario.loses(node.name(), node.zone().orElse(null)));
      List<Node> rolled = rolled(host, scenario);
      if (!drained.isEmpty() || !lost.isEmpty() || !rolled.isEmpty() || host.nodes().isEmpty()) {
        Tenants tenants = new Tenants(host);
        Function<Tenant, ClusterReport> judge;
        if (scenario.roll() == null || rolled.isEmpty()) {
          Disruption disruption = new Disruption(tenants, drained, lost);
          judge = tenant -> judge(tenant, disruption, ALL);
        } else {
          RollOrder roll =
              RollOrder.of(
                  tenants, rolled, () -> new RollFindings(tenants, OF_ROLL, this::isError));
          order.addAll(turns(tenants, roll.order()));
          judge = tenant -> report(tenant, tenants.occupancy(), roll.findings().of(tenant));
        }
        tenants
            .all()
            .map(judge)
            .filter(
                report ->
                    report.clusterId().isHosted()
                        || host.own().isPresent()
                        || (!host.nodes().isEmpty() && !isSilent(report)))
            .forEach(clusters::add);
        host.nodes().forEach(node -> nodes.add(outlook(tenants, node, blind)));
      }
    }
    Simulation.Safety safety = safety(clusters, blind);
    return new Prediction(
        clusters,
        new Simulation(scenario, safety, first(clusters, blind))
            .withNodes(nodes)
            .withOrder(safety == Simulation.Safety.UNSAFE ? List.of() : order));
  }

  private static List<Node> rolled(Host host, Simulation.Scenario scenario) {
    return Stream.ofNullable(scenario.roll())
        .map(Selector::parse)
        .flatMap(selector -> host.nodes().stream().filter(selector::matches))
        .toList();
  }

  private boolean isError(Tenant tenant, Problem problem) {
    return errors(
            rulebook.predicted(
                tenant.cluster(), readAt, false, Health.UNKNOWN, List.of(), List.of(problem)))
        .findAny()
        .isPresent();
  }

  /** Each waits for its node, and for the workloads that a budget or a cluster counts on. */
  private static List<Simulation.Turn> turns(Tenants tenants, List<Node> order) {
    Map<String, Set<String>> workloads = new HashMap<>();
    DrainsInTurn.countedOn(tenants)
        .forEach(
            pod ->
                workloads
                    .computeIfAbsent(pod.node(), any -> new TreeSet<>())
                    .add(pod.namespace() + "/" + pod.component()));
    List<Simulation.Turn> turns = new ArrayList<>();
    for (Node node : order) {
      List<String> awaited = new ArrayList<>(List.of("node " + node.name()));
      awaited.addAll(workloads.getOrDefault(node.name(), Set.of()));
      if (node.isCordoned() || node.isDown()) {
        awaited.add("the pods that were waiting for it");
      }
      if (!turns.isEmpty()) {
        awaited.add("the pods that had moved to it");
      }
      turns.add(
          new Simulation.Turn(
              node.name(),
              tenants.management().cluster().id().management(),
              tenants.management().cluster().hub().nameOrNull(),
              awaited));
    }
    return turns;
  }

  private static void requireKnown(List<Host> hosts, Simulation.Scenario scenario) {
    List<Node> nodes = hosts.stream().flatMap(host -> host.nodes().stream()).toList();
    if (scenario.roll() != null
        && hosts.stream().allMatch(host -> rolled(host, scenario).isEmpty())) {
      throw new BadInput(
          nodes.isEmpty()
              ? "--roll has no management node to drain; none was seen"
              : "--roll '%s' matches none of the %s"
                  .formatted(scenario.roll(), Words.count(nodes.size(), "management node")));
    }
    requireAmong(
        "node",
        Stream.concat(scenario.drain().stream(), scenario.loseNodes().stream()),
        nodes.stream().map(Node::name));
    requireAmong(
        "zone",
        scenario.loseZones().stream(),
        nodes.stream().flatMap(node -> node.zone().stream()));
  }

  private static void requireAmong(String noun, Stream<String> given, Stream<String> all) {
    Set<String> known = all.collect(Collectors.toCollection(TreeSet::new));
    given
        .filter(name -> !known.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new BadInput(
                  "there is no management %s '%s'; %s"
                      .formatted(
                          noun,
                          name,
                          known.isEmpty() ? "none was seen" : "it has " + Words.list(known)));
            });
  }

  private static Set<String> names(Host host, Predicate<Node> wanted) {
    return host.nodes().stream().filter(wanted).map(Node::name).collect(Collectors.toSet());
  }

  private static boolean isSilent(ClusterReport report) {
    return report.findings().isEmpty() && report.unchecked().isEmpty();
  }

  private Simulation.NodeOutlook outlook(Tenants tenants, Node node, Optional<String> blind) {
    List<ClusterReport> drained =
        affected(tenants, new Disruption(tenants, Set.of(node.name()), Set.of()));
    List<ClusterReport> lost =
        affected(tenants, new Disruption(tenants, Set.of(), Set.of(node.name())));
    Optional<String> reason =
        drained.stream()
            .flatMap(report -> errors(report).map(each -> report.id() + ": " + each.message()))
            .findFirst()
            .or(() -> doubts(drained, blind).findFirst());
    return new Simulation.NodeOutlook(
        node.name(),
        node.zone().orElse(null),
        tenants.management().cluster().id().management(),
        tenants.management().cluster().hub().nameOrNull(),
        safety(drained, blind),
        reason.orElse(null),
        lost.stream()
            .filter(report -> !report.findings().isEmpty())
            .map(ClusterReport::id)
            .toList());
  }

  private List<ClusterReport> affected(Tenants tenants, Disruption disruption) {
    return tenants
        .all()
        .filter(tenant -> tenant.isTouchedBy(disruption) || !tenant.gaps().isEmpty())
        .map(tenant -> judge(tenant, disruption, DECISIVE))
        .toList();
  }

  private ClusterReport judge(Tenant tenant, Disruption disruption, List<MaintenanceRule> rules) {
    return report(tenant, disruption.occupancy(), Assessment.of(tenant, disruption, rules));
  }

  private ClusterReport report(Tenant tenant, Occupancy occupancy, Assessment assessment) {
    boolean incomplete = assessment.incomplete();
    boolean down =
        !incomplete
            && tenant.cluster().hostedCluster().map(HostedCluster::hasBeenAvailable).orElse(true)
            && tenant.essentials().stream()
                .anyMatch(each -> each.serving(occupancy).size() < each.needed());
    return rulebook.predicted(
        tenant.cluster(),
        readAt,
        incomplete,
        down ? Health.DOWN : Health.UNKNOWN,
        assessment.unchecked(),
        assessment.problems());
  }

  /** Whatever severity a team gives them, these are what makes a change unsafe. */
  private static Stream<Finding> errors(ClusterReport report) {
    return report.open().stream().filter(each -> isDecisive(each.rule()));
  }

  private static boolean isDecisive(String rule) {
    return DECISIVE.stream().anyMatch(each -> each.declaration().id().equals(rule));
  }

  private static Stream<String> doubts(List<ClusterReport> reports, Optional<String> blind) {
    return Stream.concat(
        blind.stream(),
        reports.stream()
            .flatMap(
                report ->
                    report.unchecked().stream()
                        .filter(each -> isDecisive(each.rule()))
                        .limit(1)
                        .map(each -> report.id() + ": " + each.reason())));
  }

  private static Simulation.Safety safety(List<ClusterReport> reports, Optional<String> blind) {
    if (reports.stream().flatMap(Simulator::errors).findAny().isPresent()) {
      return Simulation.Safety.UNSAFE;
    }
    return doubts(reports, blind).findAny().isPresent()
        ? Simulation.Safety.UNKNOWN
        : Simulation.Safety.SAFE;
  }

  /** Outages, then stalls, then doubts. Clusters that need the same step share a line. */
  private static List<String> first(List<ClusterReport> reports, Optional<String> blind) {
    Map<String, Set<String>> steps = new LinkedHashMap<>();
    for (MaintenanceRule rule : DECISIVE) {
      for (ClusterReport report : reports) {
        errors(report)
            .filter(each -> each.rule().equals(rule.declaration().id()))
            .flatMap(each -> Stream.ofNullable(each.remedy()))
            .forEach(
                remedy ->
                    steps
                        .computeIfAbsent(remedy.summary(), any -> new TreeSet<>())
                        .add(report.id()));
      }
    }
    return first(steps, doubts(reports, blind));
  }

  /** {@code steps} has the clusters that need each. */
  static List<String> first(Map<String, Set<String>> steps, Stream<String> doubts) {
    return Stream.concat(
            steps.entrySet().stream()
                .map(step -> Words.list(step.getValue()) + ": " + step.getKey()),
            doubts.map(doubt -> "Check by hand: " + doubt))
        .limit(MOST_STEPS)
        .toList();
  }
}
