package io.hcpreconciler.rules.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Which stuck pods a disruption budget holds. DeletionIT asks a real server the same. */
class RestartTest {
  private static final String STUCK = "openshift-apiserver";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # phase | stuck pods            | budget                                                     | healthy | desired | remedy
      Running | openshift-apiserver   | maxUnavailable: 1                                          | 0 | 2 | review delete
      Running | openshift-apiserver   | minAvailable: 0                                            | 0 | 0 | review delete
      Running | openshift-apiserver   | maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow | 0 | 2 | auto evict
      Running | openshift-apiserver-0 | maxUnavailable: 1                                          | 2 | 2 | auto evict
      Running | openshift-apiserver-0 | maxUnavailable: 0                                          | 2 | 3 | review delete
      Pending | openshift-apiserver   | maxUnavailable: 1                                          | 0 | 2 | auto evict
      """)
  void aPodIsDeletedOnlyWhereItsEvictionWouldBeRefused(
      String phase, String stuck, String budget, int healthy, int desired, String expected) {
    Remedy remedy =
        new Plane()
            .holdAfterReboot(stuck, 45)
            .edit(stuck, "status: {phase: " + phase + "}")
            .budget(STUCK, budget, healthy, desired)
            .cause()
            .remedy();

    assertThat(remedy.steps())
        .isNotEmpty()
        .allMatch(step -> expected.equals(remedy.mode().kebab() + " " + step.verb()));
  }

  @Test
  void theFindingNamesTheBudgetTheFlagAndTheCommand() {
    Finding finding =
        new Plane().holdAfterReboot(STUCK, 45).budget(STUCK, "maxUnavailable: 1", 0, 2).cause();

    assertThat(finding.evidence())
        .contains(
            "The disruption budget openshift-apiserver refuses evictions: it needs 2 healthy pods, and has 0");
    assertThat(finding.remedy().instructions())
        .containsExactly(
            "Run apply with --delete-unready",
            "Or by hand: kubectl -n clusters-demo delete pod/openshift-apiserver-0 pod/openshift-apiserver-1 pod/openshift-apiserver-2");
  }

  @Test
  void anotherWorkloadsBudgetHoldsNothingAndTwoOfItsOwnHoldAll() {
    Plane plane =
        new Plane()
            .holdAfterReboot(STUCK + "-0", 45)
            .budget("etcd", "maxUnavailable: 0", 0, 3)
            .budget(STUCK, "maxUnavailable: 1", 2, 2);
    assertThat(plane.cause().steps()).extracting(Step::verb).containsExactly("evict");

    assertThat(plane.budget(STUCK, "maxUnavailable: 1", 2, 2).cause().steps())
        .extracting(Step::verb)
        .containsExactly("delete");
  }

  static Stream<Arguments> beyondARestart() {
    return Stream.of(
        argumentSet("etcd", new Plane().holdAfterReboot("etcd-0", 45)),
        argumentSet(
            "a Secret went missing before the reboot",
            new Plane()
                .run(STUCK, false, 45, "state: {terminated: {exitCode: 255, reason: Unknown}}")),
        argumentSet(
            "a paused Deployment",
            new Plane().holdAfterReboot(STUCK, 45).editWorkload(STUCK, "spec: {paused: true}")),
        argumentSet(
            "a readiness gate",
            new Plane()
                .edit(
                    STUCK,
                    """
                    spec: {readinessGates: [{conditionType: example.com/registered}]}
                    status:
                      conditions:
                      - {type: ContainersReady, status: 'True'}
                      - {type: Ready, status: 'False', lastTransitionTime: '%s'}
                    """
                        .formatted(Snapshots.minutesAgo(45)))));
  }

  @ParameterizedTest
  @MethodSource("beyondARestart")
  void aPodThatWeWouldNotEvictIsNotDeleted(Plane plane) {
    plane.budget(STUCK, "maxUnavailable: 1", 0, 2).budget("etcd", "maxUnavailable: 0", 2, 3);

    assertThat(plane.cause().remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
  }
}
