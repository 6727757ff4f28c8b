package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** The algorithm, on clusters in memory. What an API server does with a write is in the ITs. */
class ApplierTest {
  private static final Permission BARE = new Permission.Allowed(List.of(), Set.of());
  private static final Permission DELETING =
      new Permission.Allowed(List.of(), Set.of("--delete-unready"));
  private static final Permission MOVING = new Permission.Allowed(List.of("topology"), Set.of());
  private static final String NO_SUCH_TYPE =
      "Your requested instance type (m4.xlarge) is not supported in your requested Availability Zone (d).";

  private final Database database = Database.temporary();
  private final Plane plane = new Plane().holdAfterReboot("openshift-apiserver", 45);
  private final FakeCluster rebooted =
      new FakeCluster(plane::cluster, step -> plane.ready(step.object().name(), 0));
  private final TestCluster zones =
      TestCluster.standalone().runningSet("a", 1).failedSet("d", 2, NO_SUCH_TYPE);

  @AfterEach
  void close() {
    database.close();
  }

  @ParameterizedTest
  @CsvSource({
    "false, '',                 '',               cured,   evict",
    "false, '',                 --delete-unready, cured,   evict",
    "true,  '',                 '',               blocked, ''",
    "true,  recovery,           '',               blocked, ''",
    "true,  recovery/pod-stuck, '',               blocked, ''",
    "true,  '',                 --delete-unready, cured,   delete"
  })
  void onlyItsOwnFlagDeletesAndOnlyWhereABudgetRefuses(
      boolean budget, String allow, String flag, String outcome, String verb) {
    if (budget) {
      withBudget();
    }

    Remedy remedy =
        remedy(rebooted.apply(database, new Permission.Allowed(List.of(allow), Set.of(flag))));

    assertThat(remedy.outcome().kebab()).isEqualTo(outcome);
    assertThat(rebooted.writes)
        .hasSize(verb.isEmpty() ? 0 : 3)
        .allMatch(write -> write.startsWith(verb + " openshift-apiserver-"));
    // A person is told what to do only where the run could not.
    assertThat(remedy.instructions()).hasSize(verb.isEmpty() ? 2 : 0);
  }

  @ParameterizedTest
  @CsvSource({"'', 3", "--delete-unready, 0"})
  void aReviewDeletesUnlessTheFlagIsSwitchedOff(String withheld, int deletions) {
    withBudget();

    rebooted.apply(database, new Review(report(rebooted.plan()), "report.json", Set.of(withheld)));

    assertThat(rebooted.writes).hasSize(deletions);
  }

  static Stream<Arguments> readyButNotWorking() {
    String name = Plane.OPENSHIFT;
    return Stream.of(
        argumentSet("its node is lost", (Consumer<Plane>) it -> it.node("node-1", false, 0)),
        argumentSet(
            "it is scaled to zero",
            (Consumer<Plane>) it -> it.editWorkload(name, TestCluster.replicas(0))),
        argumentSet(
            "its pods have an old template",
            (Consumer<Plane>) it -> it.editWorkload(name, "{status: {updatedReplicas: 1}}")));
  }

  @ParameterizedTest
  @MethodSource("readyButNotWorking")
  void enoughReadyPodsAloneAreNoCure(Consumer<Plane> afterTheWrites) {
    rebooted.meanwhile = elapsed -> afterTheWrites.accept(plane);

    assertThat(rebooted.apply(database, BARE).findings())
        .filteredOn(finding -> !finding.steps().isEmpty())
        .extracting(finding -> finding.remedy().outcome())
        .containsExactly(Remedy.Outcome.NOT_CURED);
  }

  @Test
  void aDeletionThatMeetsANewerStatusLooksAgain() {
    withBudget();
    rebooted.answer(409, 0, 0, 0, 409, 409);

    assertThat(remedy(rebooted.apply(database, DELETING)).outcome())
        .isEqualTo(Remedy.Outcome.CURED);
    assertThat(rebooted.writes).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void anEvictionThatAnUnseenBudgetRefusesIsHandedToAPersonAndNothingIsDeleted() {
    FakeCluster blind =
        new FakeCluster(
            () -> plane.cluster().with(Input.CONTROL_PLANE_BUDGETS, new Reading.Absent("no right")),
            step -> {});
    blind.answer(429);

    Remedy remedy = remedy(blind.apply(database, DELETING));

    assertThat(remedy.outcome()).isEqualTo(Remedy.Outcome.BLOCKED);
    assertThat(String.join(" ", remedy.instructions()))
        .contains("no right", "kubectl -n clusters-demo delete pod/");
    assertThat(blind.writes).isEmpty();
  }

  static Stream<Arguments> reviewsThatApproveNothing() {
    return Stream.of(
        argumentSet("the finding is removed", edit(json -> json.putArray("findings"))),
        argumentSet(
            "its steps are removed",
            edit(json -> json.withObject("/findings/0/remedy").putArray("steps"))),
        argumentSet(
            "a step is removed",
            edit(json -> json.withArray("/findings/0/remedy/steps").remove(0))),
        argumentSet(
            "it is waived", edit(json -> json.withObject("/findings/0").put("waived", "mine"))),
        argumentSet("it is of an earlier cluster", edit(json -> json.put("uid", "earlier"))),
        argumentSet(
            "the first release has declined it",
            edit(
                json ->
                    json.withObject("/findings/0/remedy")
                        .put("outcome", "blocked")
                        .put("reason", "it is not in the reviewed report"))));
  }

  @ParameterizedTest
  @MethodSource("reviewsThatApproveNothing")
  void whatAReviewDeclinedStaysDeclinedInEveryReportThatFollowsFromIt(
      UnaryOperator<ClusterReport> review) {
    ClusterReport reviewed = review.apply(rebooted.plan());

    for (int run = 0; run < 3; run++) {
      reviewed = rebooted.apply(database, new Review(report(reviewed), "report.json", Set.of()));
    }

    assertThat(rebooted.writes).isEmpty();
    assertThat(remedy(reviewed).unreviewed()).isTrue();
  }

  @Test
  void theReportOfABareApplyCanBeReviewed() {
    withBudget();

    rebooted.apply(
        database, new Review(report(rebooted.apply(database, BARE)), "report.json", Set.of()));

    assertThat(rebooted.writes).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "HOSTED_CLUSTER",
        "MANAGEMENT_NODES",
        "CONTROL_PLANE_PODS",
        "CONTROL_PLANE_STATEFUL_SETS"
      })
  void whatCouldNotBeSeenIsNotCuredUntilALaterRunSeesIt(Input input) {
    rebooted.failAfterWrite(input, 99);
    Remedy unseen = remedy(rebooted.apply(database, BARE));
    rebooted.mend();

    assertThat(unseen.outcome()).isEqualTo(Remedy.Outcome.FAILED);
    assertThat(unseen.reason()).contains(input.description(), "the next run verifies");
    assertThat(remedy(rebooted.apply(database, BARE)).outcome()).isEqualTo(Remedy.Outcome.CURED);
    assertThat(rebooted.writes).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "MACHINES, 1",
    "MACHINE_SETS, 1",
    "INFRASTRUCTURE, 1",
    "MACHINES, 99",
    "MACHINE_SETS, 99",
    "INFRASTRUCTURE, 99"
  })
  void aFailedReadDoesNotAbandonAMove(Input input, int times) {
    FakeCluster moving = moving(true);
    moving.failAfterWrite(input, times);

    ClusterReport report = moving.apply(database, MOVING);
    if (times > 1) {
      assertThat(remedy(report).outcome()).isEqualTo(Remedy.Outcome.FAILED);
      assertThat(moving.writes).containsExactly("patch a");
      moving.mend();
      report = moving.apply(database, MOVING);
    }

    assertThat(remedy(report).outcome()).isEqualTo(Remedy.Outcome.CURED);
    assertThat(moving.writes).containsExactly("patch a", "patch d");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void machinesAreNotAddedAgainWhenTheFailedOnesAreMadeAnew(boolean withFreshState) {
    FakeCluster moving = moving(false);
    assertThat(remedy(moving.apply(database, MOVING)).outcome())
        .isEqualTo(Remedy.Outcome.NOT_CURED);
    moving.pass(Duration.ofHours(5));
    zones.runningSet("a", 3);
    for (String machine : List.of("d-1", "d-2")) {
      zones.edit(
          Input.MACHINES,
          machine,
          "{metadata: {creationTimestamp: '" + Snapshots.minutesAgo(-180) + "'}}");
    }

    try (Database fresh = Database.temporary()) {
      assertThat(remedy(moving.apply(withFreshState ? fresh : database, MOVING)).reason())
          .contains("never done twice");
    }
    assertThat(moving.writes).containsExactly("patch a");
  }

  /** Its replacements crash that often, and are Ready again before anybody looks. */
  @ParameterizedTest
  @CsvSource({
    "0, 20, not-cured",
    "0, 55, not-cured",
    "2, 120, not-cured",
    "0, 120, cured",
    "600, 120, cured"
  })
  void aCanaryMustHoldForAMinuteAndForLongerThanTheOldContainerLasted(
      int oldRunMinutes, int crashesEvery, String outcome) {
    plane.run(
        "openshift-apiserver",
        false,
        45,
        Plane.CRASHING + ", " + Plane.restarted(3, "Error", 1 + oldRunMinutes, 1));
    plane.ready(Plane.KUBE, 40);
    rebooted.meanwhile =
        elapsed ->
            plane.run(
                "openshift-apiserver",
                true,
                0,
                Plane.RUNNING + ", restartCount: " + elapsed.toSeconds() / crashesEvery);

    assertThat(remedy(rebooted.apply(database, BARE)).outcome().kebab()).isEqualTo(outcome);
  }

  @Test
  void aCureThatHasComeBackByTheEndOfTheRunIsNoCure() {
    plane.add("olm", 1).holdAfterReboot("olm", 45);
    List<String> replaced = new ArrayList<>();
    FakeCluster twice =
        new FakeCluster(
            plane::cluster,
            step -> {
              String pod = step.object().name();
              plane.ready(pod, 30);
              if (!replaced.isEmpty()
                  && pod.startsWith("olm") != replaced.get(0).startsWith("olm")) {
                plane.run(replaced.get(0), false, 0, Plane.CRASHING);
              }
              replaced.add(pod);
            });

    ClusterReport report = twice.apply(database, BARE);

    assertThat(
            report.causes().stream()
                .filter(each -> !each.steps().isEmpty())
                .map(
                    each ->
                        each.remedy().outcome().kebab()
                            + " "
                            + each.remedy().reason().split(":", 2)[0]))
        .contains("not-cured it was cured, but has come back")
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"1, put back", "2, store something else in"})
  void aPatchThatAWebhookWouldChangeIsNeitherSentNorCounted(int replicas, String reason) {
    FakeCluster moving = moving(true);
    moving.admission =
        (before, patched) -> {
          ObjectNode mutated = (ObjectNode) patched.deepCopy();
          mutated.withObject("/spec").put("replicas", replicas);
          return mutated;
        };

    Remedy remedy = remedy(moving.apply(database, MOVING));

    assertThat(remedy.outcome()).isEqualTo(Remedy.Outcome.BLOCKED);
    assertThat(remedy.reason()).contains("it would " + reason + " /spec/replicas");
    assertThat(moving.writes).isEmpty();
    assertThat(moving.hasLease()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void noWriteFollowsOnceAnotherClusterSharesTheNamespace(int after) {
    rebooted.rivals =
        () ->
            rebooted.writes.size() < after ? List.of() : List.of(ClusterId.hosted("a", "b", null));

    rebooted.apply(database, BARE);

    assertThat(rebooted.writes).hasSize(after);
    assertThat(rebooted.hasLease()).isEqualTo(after > 0);
  }

  private void withBudget() {
    plane.budget("openshift-apiserver", "maxUnavailable: 1", 0, 2);
  }

  private FakeCluster moving(boolean nodesJoin) {
    return new FakeCluster(
        zones::cluster,
        step -> {
          if (step.object().name().equals("d")) {
            zones.set("d", 0).none(Input.MACHINES).runningSet("a", 3);
          } else if (nodesJoin) {
            zones.runningSet("a", 3);
          } else {
            zones.set("a", 3);
          }
        });
  }

  private static UnaryOperator<ClusterReport> edit(Consumer<ObjectNode> change) {
    return report -> {
      ObjectNode json = Json.mapper().valueToTree(report);
      change.accept(json);
      return Json.mapper().treeToValue(json, ClusterReport.class);
    };
  }

  static Report report(ClusterReport cluster) {
    return Report.of(
        new Report.Run(1, false, "plan", "", Snapshots.NOW, Snapshots.NOW, null),
        List.of(cluster),
        List.of(),
        List.of(),
        0);
  }

  private static Remedy remedy(ClusterReport report) {
    return report.causes().stream()
        .filter(each -> !each.steps().isEmpty())
        .findFirst()
        .orElseThrow()
        .remedy();
  }
}
