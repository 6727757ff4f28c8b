package io.hcpreconciler.apply;

import static io.hcpreconciler.rules.recovery.Plane.OPENSHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.Fixtures;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.cures.Troubles;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.store.Database;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is held back when an earlier stage goes wrong, on clusters in memory. */
class StagesTest {
  private static final Permission RESTARTING = allowing("restart-component");
  private static final String FIRST = "evict openshift-apiserver-0";

  private final Database database = Database.temporary();
  private final Plane plane = new Plane();
  private final Set<String> replaced = new HashSet<>();

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void stuckPodsAreLeftWhenTheFirstReplacementFailsToo() {
    plane.holdAfterReboot(OPENSHIFT, 45);
    FakeCluster cluster = new FakeCluster(plane::cluster, step -> {});

    Remedy remedy = remedy(cluster.apply(database, allowing()));

    assertThat(cluster.writes).containsExactly(FIRST);
    assertThat(remedy.outcome()).isEqualTo(Remedy.Outcome.NOT_CURED);
    assertThat(remedy.reason()).startsWith("the rest was held back");
  }

  @ParameterizedTest
  @CsvSource({
    "restart-component, cured, 3",
    "health, blocked, 0",
    "health/known-fault, blocked, 0",
    "resume, blocked, 0"
  })
  void onlyItsNameAllowsACure(String allow, String outcome, int writes) {
    FakeCluster cluster = restarting(pod -> {});

    assertThat(remedy(cluster.apply(database, allowing(allow))).outcome().kebab())
        .isEqualTo(outcome);
    assertThat(cluster.writes).hasSize(writes).doesNotHaveDuplicates();
  }

  @Test
  void aReviewAllowsItAndAnUnreadPlanDoesNot() {
    FakeCluster cluster = restarting(pod -> {});
    Review review = new Review(ApplierTest.report(cluster.plan()), "report.json", Set.of());

    assertThat(
            remedy(cluster.apply(database, new Permission.Unattended(review, List.of("health"))))
                .reason())
        .contains("--allow restart-component");
    assertThat(remedy(cluster.apply(database, review)).outcome()).isEqualTo(Remedy.Outcome.CURED);
  }

  static Stream<Arguments> reasonsToStop() {
    return Stream.of(
        argumentSet(
            "the new pod is not Ready",
            (Consumer<Plane>) it -> it.run("openshift-apiserver-0", false, 0, Plane.CRASHING)),
        argumentSet(
            "what it needs goes down",
            (Consumer<Plane>) it -> it.run(Plane.KUBE, false, 0, Plane.CRASHING)),
        argumentSet(
            "a budget closes",
            (Consumer<Plane>) it -> it.budget(OPENSHIFT, "minAvailable: 3", 3, 3)),
        argumentSet(
            "it is opted out",
            (Consumer<Plane>)
                it ->
                    it.editWorkload(
                        OPENSHIFT,
                        "metadata: {annotations: {hcp-reconciler.io/hands-off: 'true'}}")));
  }

  @ParameterizedTest
  @MethodSource("reasonsToStop")
  void readyPodsAreLeftWhen(Consumer<Plane> afterTheFirst) {
    FakeCluster cluster = restarting(pod -> afterTheFirst.accept(plane));

    assertThat(remedy(cluster.apply(database, RESTARTING)).outcome())
        .isEqualTo(Remedy.Outcome.NOT_CURED);
    assertThat(cluster.writes).containsExactly(FIRST);
  }

  @Test
  void readyPodsThatStillLogTheFaultAreNoCureAndAreNotRestartedForEver() {
    FakeCluster cluster = new FakeCluster(this::logging, step -> {});

    for (int run = 0; run < 6; run++) {
      assertThat(remedy(cluster.apply(database, RESTARTING)).outcome())
          .isNotEqualTo(Remedy.Outcome.CURED);
      cluster.pass(Duration.ofHours(2));
    }

    assertThat(cluster.writes).hasSize(9);
  }

  @Test
  void aMachineIsDeletedOnlyOnce() {
    TestCluster quota =
        TestCluster.standalone()
            .runningSet("a", 2)
            .failedSet("d", 1, Troubles.QUOTA)
            .failedSet("e", 1, Troubles.QUOTA);
    FakeCluster cluster = new FakeCluster(quota::cluster, step -> {});

    Remedy first = remedy(cluster.apply(database, allowing("replace-machine")));
    cluster.pass(Duration.ofDays(2));
    Remedy second = remedy(cluster.apply(database, allowing("replace-machine")));

    assertThat(cluster.writes).containsExactly("delete d-1");
    assertThat(first.givenUp()).isTrue();
    assertThat(second.reason()).contains("never done twice");
  }

  /** The fault is logged until every pod has been replaced. */
  private FakeCluster restarting(Consumer<String> afterEach) {
    return new FakeCluster(
        () -> replaced.size() == 3 ? working() : logging(),
        step -> {
          replaced.add(step.object().name());
          afterEach.accept(step.object().name());
        });
  }

  private Cluster working() {
    Cluster built = Fixtures.hosted(plane).cluster();
    return built.fill(
        Input.planned().stream().filter(input -> !built.readings().containsKey(input)).toList(),
        input -> new Reading.Seen(List.of()));
  }

  private Cluster logging() {
    return Troubles.logging(TestCluster.of(working()), OPENSHIFT, OPENSHIFT, Troubles.OLD_LOOPBACK)
        .cluster();
  }

  private static Permission allowing(String... names) {
    return new Permission.Allowed(List.of(names), Set.of());
  }

  private static Remedy remedy(ClusterReport report) {
    return report.findings().stream()
        .filter(each -> !each.steps().isEmpty())
        .findFirst()
        .orElseThrow()
        .remedy();
  }
}
