package io.hcpreconciler.rules.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.config.Waiver;
import io.hcpreconciler.evidence.Sightings;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.Fixtures;
import io.hcpreconciler.rules.Fixtures.Broken;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Snapshots;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The six laws of docs/reference/verdicts.md, over every fixture and over pairs of them. */
class LawsTest {

  private static final Rulebook RULES = TestCluster.RULES;
  private static final Map<Broken, Cluster> CLUSTERS = new HashMap<>();
  private static final Map<Broken, ClusterReport> REPORTS = new HashMap<>();

  private final Random random = new Random(18);
  private final List<String> breaches = new ArrayList<>();

  @AfterEach
  void theLawHolds() {
    assertThat(breaches.stream().limit(12)).as("%d breaches", breaches.size()).isEmpty();
  }

  @Test
  void onlyTheClustersWithoutAFaultAreHealthy() {
    for (ClusterId.Type type : ClusterId.Type.values()) {
      assertThat(report(Fixtures.working(type)).health()).isEqualTo(Health.HEALTHY);
      assertThat(report(Fixtures.working(type)).findings()).isEmpty();
    }
    for (Broken broken : Fixtures.singles()) {
      boolean isHarmless = broken.toString().contains("internet");
      require(
          (report(broken).health() == Health.HEALTHY) == isHarmless,
          broken,
          report(broken).health());
    }
  }

  @Test
  void anUnrelatedFaultHidesNothing() {
    for (Fixtures.Pair pair : Fixtures.pairs()) {
      // An upgrade waits for every operator, so none is unrelated to it.
      boolean holdsUpgrade =
          pair.first().toString().contains("upgrade")
              && pair.second().toString().contains("bucket");
      if (pair.second().isIsolated() && !holdsUpgrade) {
        List<Finding> roots = report(pair.both()).causes();
        for (Finding root : report(pair.first()).causes()) {
          require(
              roots.stream()
                  .anyMatch(
                      each ->
                          each.fingerprint().equals(root.fingerprint())
                              && each.remedy().equals(root.remedy())),
              pair.both(),
              root.message());
        }
      }
    }
  }

  @Test
  void seeingLessProvesNothing() {
    for (Broken broken : Fixtures.all()) {
      Cluster whole = cluster(broken);
      List<Input> read = Input.planned().stream().filter(whole::has).toList();
      for (Input input :
          List.copyOf(broken.faults().values()).equals(List.of(45)) ? read : List.of(pick(read))) {
        provesNothing(
            broken, RULES, whole.with(input, new Reading.Failed("timed out")), input + " failed");
        // Only files lack a single input, and nothing is written from files.
        Health health = examine(RULES, whole.with(input, new Reading.Absent("lacking"))).health();
        require(
            health != Health.HEALTHY || report(broken).health() == health,
            broken,
            input + " absent");
      }
      if (broken.type() == ClusterId.Type.HOSTED) {
        provesNothing(
            broken,
            RULES,
            without(whole, input -> input.place() == Input.Place.CLUSTER),
            "no guest");
      }
      for (Finding finding : report(broken).findings()) {
        Rulebook narrowed = RULES.only(List.of(finding.rule()));
        Set<Input> inputs = narrowed.inputs();
        provesNothing(
            broken, narrowed, without(whole, input -> !inputs.contains(input)), finding.rule());
      }
    }
  }

  @Test
  void policyChangesNoFact() {
    for (Broken broken : Fixtures.all()) {
      ClusterReport plain = report(broken);
      if (!plain.findings().isEmpty()) {
        Policy policy =
            new Policy(
                Thresholds.DEFAULT,
                Map.of(pick(plain.findings()).rule(), pick(List.of(Severity.values()))),
                List.of(
                    new Waiver(
                        pick(plain.findings()).rule(), null, null, null, "known", null, null)));
        ClusterReport told =
            examine(
                new Rulebook(Catalog.builtIn(KnownFaults.BUILT_IN), List.of(), policy),
                cluster(broken));
        require(
            told.health() == plain.health() && links(told).equals(links(plain)),
            broken,
            told.health());
      }
    }
  }

  @Test
  void timeHealsNothing() {
    for (Broken broken : Fixtures.all()) {
      Cluster now = cluster(broken);
      Health health = report(broken).health();
      for (int minutes : List.of(7, pick(List.of(70, 7_000)))) {
        Cluster later =
            new Cluster(
                now.id(), now.uid(), now.now().plus(Duration.ofMinutes(minutes)), now.readings());
        Health next = examine(RULES, later).health();
        require(next.compareTo(health) <= 0, broken, next + " after " + minutes + "m");
        health = next;
      }
    }
  }

  @Test
  void worseIsNeverBetter() {
    for (Fixtures.Pair pair : Fixtures.pairs()) {
      Health health = report(pair.both()).health();
      require(health.compareTo(report(pair.first()).health()) <= 0, pair.both(), health);
    }
  }

  /** HealthyShortcutIT and SnapshotIT compare the real sources. */
  @Test
  void neitherTheOrderOfTheRulesNorAShortcutChangesTheReport() {
    for (Broken broken : Fixtures.all()) {
      List<Rule> rules = new ArrayList<>(Catalog.builtIn(KnownFaults.BUILT_IN));
      Collections.shuffle(rules, random);
      Cluster cluster = cluster(broken);
      if (broken.type() == ClusterId.Type.HOSTED
          && new Sightings(cluster).ofControlPlane().isWorking()) {
        for (Input input :
            List.of(
                Input.CONTROL_PLANE_PODS,
                Input.CONTROL_PLANE_DEPLOYMENTS,
                Input.CONTROL_PLANE_STATEFUL_SETS)) {
          cluster = cluster.with(input, new Reading.Skipped());
        }
      }
      ClusterReport other = examine(new Rulebook(rules, List.of(), Policy.DEFAULT), cluster);
      require(
          other.equals(report(broken)),
          broken,
          other.findings().stream().map(Finding::message).toList());
    }
  }

  private void provesNothing(Broken broken, Rulebook rules, Cluster less, String how) {
    ClusterReport report = examine(rules, less);
    require(
        report.health() != Health.HEALTHY || report(broken).health() == Health.HEALTHY,
        broken,
        "healthy with " + how);
    require(writes(report(broken)).containsAll(writes(report)), broken, "writes with " + how);
  }

  private void require(boolean holds, Broken broken, Object what) {
    if (!holds) {
      breaches.add(broken + ": " + what);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Cluster without(Cluster whole, Predicate<Input> unread) {
    Map<Input, Reading> readings = new HashMap<>(whole.readings());
    readings.keySet().removeIf(unread);
    return new Cluster(whole.id(), whole.uid(), whole.now(), readings);
  }

  /** Each step, with the permission that it takes. */
  private static List<String> writes(ClusterReport report) {
    return report.findings().stream()
        .flatMap(each -> each.steps().stream().map(step -> step + " " + each.remedy().needsAllow()))
        .toList();
  }

  private static Map<String, String> links(ClusterReport report) {
    return report.findings().stream()
        .collect(Collectors.toMap(Finding::fingerprint, each -> String.valueOf(each.causedBy())));
  }

  private static Cluster cluster(Broken broken) {
    return CLUSTERS.computeIfAbsent(broken, Broken::cluster);
  }

  private static ClusterReport report(Broken broken) {
    return REPORTS.computeIfAbsent(broken, any -> examine(RULES, cluster(broken)));
  }

  private static ClusterReport examine(Rulebook rules, Cluster cluster) {
    ClusterReport report = rules.examine(cluster, Snapshots.NOW);
    assertThat(report.unchecked()).noneMatch(each -> each.reason().contains("Exception"));
    return report;
  }
}
