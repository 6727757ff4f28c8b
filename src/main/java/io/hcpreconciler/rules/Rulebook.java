package io.hcpreconciler.rules;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.graph.ClusterHealth;
import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of a run, under a team's policy. Turns snapshots into findings. */
public final class Rulebook {
  private final List<Rule> rules;
  private final List<FleetRule<?>> fleetRules;
  private final List<RuleInfo> simulated;
  private final Cures cures;
  private final Policy policy;
  private final List<String> selected;

  public Rulebook(List<Rule> rules, List<FleetRule<?>> fleetRules, Policy policy) {
    this(rules, fleetRules, List.of(), new Cures(List.of()), policy, List.of());
  }

  public Rulebook offering(List<Cure> named) {
    return new Rulebook(rules, fleetRules, simulated, new Cures(named), policy, selected);
  }

  /** Makes the rules of {@code simulate} known, which no plan runs. */
  public Rulebook knowing(List<RuleInfo> ofSimulations) {
    return new Rulebook(rules, fleetRules, ofSimulations, cures, policy, selected);
  }

  private Rulebook(
      List<Rule> rules,
      List<FleetRule<?>> fleetRules,
      List<RuleInfo> simulated,
      Cures cures,
      Policy policy,
      List<String> selected) {
    this.cures = cures;
    this.simulated = List.copyOf(simulated);
    this.rules = List.copyOf(rules);
    this.fleetRules = List.copyOf(fleetRules);
    this.policy = policy;
    this.selected = List.copyOf(selected);
  }

  /**
   * Reports only these rules or families. The others still run, so that a narrowed run neither
   * treats a symptom nor offers a patch that another rule would refuse.
   */
  public Rulebook only(List<String> idsOrFamilies) {
    idsOrFamilies.forEach(this::requireKnown);
    return new Rulebook(rules, fleetRules, simulated, cures, policy, idsOrFamilies);
  }

  public void requireKnown(String idOrFamily) {
    if (Stream.concat(all(), simulated.stream())
        .noneMatch(rule -> RuleInfo.matches(idOrFamily, rule.id()))) {
      throw new BadInput(
          "unknown rule or family '" + idOrFamily + "'; `hcp-reconciler rules` lists them");
    }
  }

  /** For a value of {@code --allow}, which may be a cure's name too. */
  public void requireAllowable(String name) {
    if (!CureName.isOne(name)) {
      requireKnown(name);
    }
  }

  /** Empty for a rule that compares clusters. */
  public Optional<RuleDeclaration> declarationOf(String id) {
    return rules.stream().map(Rule::declaration).filter(rule -> rule.id().equals(id)).findFirst();
  }

  /** Which logs a source is to read for these rules. */
  public LogChoice logChoice() {
    return new LogChoice(true, policy.thresholds().stuckAfter(), policy.faults());
  }

  public Cures cures() {
    return cures;
  }

  public Policy policy() {
    return policy;
  }

  /** The rules that a simulation reports. */
  public List<RuleInfo> simulatedRules() {
    return simulated.stream().filter(rule -> isSelected(rule.id())).toList();
  }

  /**
   * For clusters that do not exist yet: the rules that a spec and a management cluster are enough
   * for, and these besides. It reports them all, and the caller narrows.
   */
  public Rulebook beforeCreation(List<Rule> more) {
    Stream<Rule> ofSpecs = rules.stream().filter(rule -> rule.declaration().judgesManifests());
    return gate(Stream.concat(ofSpecs, more.stream()).toList());
  }

  /**
   * These rules alone, for a simulation. It reports them all, and only a waiver excuses an error.
   */
  public Rulebook gate(List<Rule> only) {
    return new Rulebook(only, List.of(), policy.loweringNothing());
  }

  /**
   * For a spec that is not applied yet, so that nothing runs by it: the other rules, and these
   * besides.
   */
  public Rulebook beforeChange(List<Rule> more) {
    return gate(
        Stream.concat(
                rules.stream().filter(rule -> !rule.declaration().isAtRuntime()), more.stream())
            .toList());
  }

  /** A cluster's part of a simulation, with every rule, under the team's severities and waivers. */
  public ClusterReport predicted(
      Cluster cluster,
      Instant readAt,
      boolean incomplete,
      Health health,
      List<Unchecked> unchecked,
      List<Problem> problems) {
    return report(
        cluster,
        readAt,
        incomplete ? ClusterReport.Status.INCOMPLETE : ClusterReport.Status.CLEAN,
        health,
        unchecked,
        problems.stream().map(problem -> Findings.alone(policy, cluster, problem)).toList());
  }

  /** The rules that are reported, by id. */
  public List<RuleInfo> rules() {
    return all()
        .filter(rule -> isSelected(rule.id()))
        .sorted(Comparator.comparing(RuleInfo::id))
        .toList();
  }

  /** What a source must read. A place is left out if no reported rule declares anything there. */
  public Set<Input> inputs() {
    Set<Input.Place> places =
        withCures(this::isSelected).map(Input::place).collect(Collectors.toSet());
    return withCures(any -> true)
        .filter(input -> places.contains(input.place()))
        .collect(Collectors.toUnmodifiableSet());
  }

  private Stream<Input> withCures(Predicate<String> ids) {
    return Stream.concat(
        inputsOf(ids),
        declarations()
            .filter(rule -> ids.test(rule.id()))
            .flatMap(cures::of)
            .flatMap(cure -> cure.inputs().stream()));
  }

  private Stream<Input> inputsOf(Predicate<String> ids) {
    return declarations()
        .filter(rule -> ids.test(rule.id()))
        .flatMap(rule -> rule.inputs().stream());
  }

  /** Whether every rule can do without what the shortcuts leave unread. */
  public boolean allowsShortcuts() {
    return rules.stream()
        .map(Rule::declaration)
        .allMatch(
            rule ->
                (rule.isQuietWhenSkipped()
                        || rule.inputs().stream()
                            .noneMatch(input -> input.place() == Input.Place.CONTROL_PLANE))
                    && rule.needed(ClusterId.Type.HOSTED).stream().noneMatch(Input::hasShortcut));
  }

  /**
   * The failed read, if any, that could hide a rule's finding or an objection to its remedy.
   * Nothing may be written, or be called cured, on such a snapshot.
   */
  public Optional<String> blindSpot(String rule, Cluster cluster) {
    return cluster.failure(inputsOf(rule::equals).toList());
  }

  /**
   * The same for a named cure, which only a root gets, so that any rule could hide its cause. A
   * guest explains nothing on the management cluster.
   */
  Optional<String> blindSpotAround(ObjectRef subject, Cluster cluster) {
    return cluster.failure(
        Stream.of(Input.values())
            .filter(
                input -> subject.api() != Api.MANAGEMENT || input.place() != Input.Place.CLUSTER)
            .filter(input -> cluster.reading(input) instanceof Reading.Failed)
            .filter(input -> inputsOf(any -> true).anyMatch(input::equals))
            .toList());
  }

  public ClusterReport examine(Cluster cluster, Instant readAt) {
    if (cluster.isLeavingWithin(policy.thresholds().installGrace())) {
      return report(
          cluster, readAt, ClusterReport.Status.SKIPPED, Health.PROGRESSING, List.of(), List.of());
    }
    RulePass pass = RulePass.of(rules, cluster, policy.thresholds());
    List<Finding> all = Onsets.attach(cluster, new Findings(this, rules, cluster, pass).findings());
    // Narrowed last, so that a manifest to re-create from corrects what the run leaves out too.
    List<Finding> findings =
        Recreation.attach(cluster, all).stream().filter(f -> isSelected(f.rule())).toList();
    boolean incomplete = pass.incomplete().stream().anyMatch(this::isSelected);
    List<Unchecked> unchecked =
        Stream.of(pass.unchecked(), Fleet.leftOut(fleetRules, cluster).toList())
            .flatMap(List::stream)
            .distinct()
            .filter(u -> isSelected(u.rule()))
            .sorted(Comparator.comparing(Unchecked::rule))
            .toList();
    return report(
        cluster,
        readAt,
        incomplete ? ClusterReport.Status.INCOMPLETE : ClusterReport.Status.CLEAN,
        health(cluster, pass),
        unchecked,
        findings);
  }

  /** From all that was found, whatever the run reports. */
  private Health health(Cluster cluster, RulePass pass) {
    List<RuleDeclaration> bearing =
        rules.stream()
            .map(Rule::declaration)
            .filter(
                rule -> rule.isAboutHealth() && rule.info().types().contains(cluster.id().type()))
            .toList();
    return ClusterHealth.of(
        cluster,
        pass.problems().values().stream()
            .filter(each -> bearing.stream().anyMatch(rule -> rule.id().equals(each.rule())))
            .map(Problem::trouble)
            .toList(),
        bearing.stream()
            .flatMap(rule -> rule.needed(cluster.id().type()).stream())
            .collect(Collectors.toSet()),
        // A Ready pod that logs a known fault has not been seen working.
        pass.incomplete().isEmpty()
            && pass.problems().values().stream()
                .noneMatch(each -> each.rule().equals(Explanations.UNCLAIMED)),
        Grace.ofInstall(cluster, policy.thresholds()).isPresent());
  }

  /**
   * Compares the clusters, and returns what adds the findings of that to a cluster's report. Their
   * remedies are always a person's.
   */
  public UnaryOperator<ClusterReport> examineFleet(List<Cluster> outlines) {
    return new Fleet(
        fleetRules, outlines, this::isSelected, (c, p) -> Findings.alone(policy, c, p));
  }

  private static ClusterReport report(
      Cluster cluster,
      Instant readAt,
      ClusterReport.Status status,
      Health health,
      List<Unchecked> unchecked,
      List<Finding> findings) {
    ClusterId id = cluster.id();
    Optional<HostedCluster> hosted = cluster.hostedCluster();
    Optional<String> version =
        hosted
            .map(HostedCluster::version)
            .or(() -> first(cluster, Input.CLUSTER_VERSION, "/status/desired/version"));
    Optional<String> platform =
        hosted
            .map(HostedCluster::platformType)
            .or(() -> first(cluster, Input.INFRASTRUCTURE, "/status/platformStatus/type"));
    return new ClusterReport(
        id.name(),
        id.type(),
        id.management(),
        cluster.hub().nameOrNull(),
        id.folder(),
        known(Optional.of(cluster.uid())),
        known(version),
        known(platform),
        hosted.map(each -> each.resource().labels()).orElse(Map.of()),
        readAt.truncatedTo(ChronoUnit.SECONDS),
        status,
        health,
        unchecked,
        findings,
        null);
  }

  private static Optional<String> first(Cluster cluster, Input input, String pointer) {
    return cluster.ifSeen(input).stream()
        .findFirst()
        .map(resource -> Json.text(resource.json(), pointer));
  }

  private static @Nullable String known(Optional<String> text) {
    return text.filter(t -> !t.isEmpty()).orElse(null);
  }

  private Stream<RuleInfo> all() {
    return declarations().map(RuleDeclaration::info);
  }

  private Stream<RuleDeclaration> declarations() {
    return Stream.concat(
        rules.stream().map(Rule::declaration), fleetRules.stream().map(FleetRule::declaration));
  }

  public boolean isSelected(String rule) {
    return selected.isEmpty() || selected.stream().anyMatch(each -> RuleInfo.matches(each, rule));
  }
}
