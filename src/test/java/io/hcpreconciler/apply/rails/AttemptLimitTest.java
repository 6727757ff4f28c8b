package io.hcpreconciler.apply.rails;

import static io.hcpreconciler.snapshot.Snapshots.minutesAgo;
import static io.hcpreconciler.snapshot.Snapshots.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.Cases;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttemptLimitTest {
  /** All times are in minutes ago. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # attempts   | pod unready | workload down | restarts | verdict
      ''           |  45 |  45 | 10 | admitted
      14           |  12 |  45 |  3 | cooling down until 2026-01-05T03:01:00Z
      15           |  12 |  45 |  3 | admitted
      40 20        |  20 |  45 |  3 | admitted
      60 40 20     |  20 |  90 |  3 | given up: 3 of 3 attempts
      # The replacement never started, however long ago that was.
      900 880 860  | 860 | 950 | 99 | given up
      # Nor did the pods of a later rollout.
      900 880 860  |  30 | 950 |  9 | given up
      # Ready for an hour, and for a minute less, before the next reboot.
      140 120 100  |  40 |  40 | 10 | admitted
      140 120 100  |  41 |  41 | 10 | given up
      # It flaps: Ready a moment ago, but never for an hour. And then it was, for days.
      900 880 860  |   2 |   2 | 99 | given up
      9040 9020 9000 | 2 |   2 |  9 | admitted
      """)
  void aWorkloadGetsThreeAttemptsUntilItHasBeenReadyForAnHour(
      String attempts, int unready, int down, int restarts, String expected) {
    Resource pod =
        resource(
            Api.MANAGEMENT,
            Kind.POD,
            """
        metadata:
          name: oas-h-2
          labels: {pod-template-hash: h}
          ownerReferences: [{kind: ReplicaSet, name: oas-h, controller: true}]
        status:
          conditions: [{type: Ready, status: 'False', lastTransitionTime: '%s'}]
          containerStatuses: [{name: main, restartCount: %d}]
        """
                .formatted(minutesAgo(unready), restarts));
    Resource workload =
        resource(
            Api.MANAGEMENT,
            Kind.DEPLOYMENT,
            """
        metadata: {namespace: cp, name: oas}
        status: {conditions: [{type: Available, status: 'False', lastTransitionTime: '%s'}]}
        """
                .formatted(minutesAgo(down)));
    Cluster cluster =
        Snapshots.hosted()
            .with(Input.CONTROL_PLANE_PODS, List.of(pod))
            .with(Input.CONTROL_PLANE_DEPLOYMENTS, List.of(workload));

    assertThat(
            Cases.verdict(
                new AttemptLimit(Rails.DEFAULT, Thresholds.DEFAULT, cluster, Cases.STUCK, Set.of())
                    .admit(at(attempts))))
        .startsWith(expected);
  }

  @Test
  void theNewerRecordWinsSinceOnlyItKnowsOfAReset() {
    assertThat(at("900 880 860").merge(at("5"))).isEqualTo(at("5"));
    assertThat(at("5").merge(at("900 880 860"))).isEqualTo(at("5"));
    assertThat(at("5").merge(Attempts.NONE)).isEqualTo(at("5"));
  }

  @Test
  void theAnnotationHoldsForOneClusterUid() {
    String annotation = at("40 20").annotation("uid-1");

    assertThat(Attempts.parse(annotation, "uid-1")).contains(at("40 20"));
    assertThat(Attempts.parse(annotation, "uid-2")).contains(Attempts.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"objects\": {\"a\": [\"yesterday\"]}}"})
  void aSpoiltAnnotationIsNotTakenForNoAttempts(String annotation) {
    assertThat(Attempts.parse(annotation, "uid-1")).isEmpty();
  }

  private static Attempts at(String minutes) {
    return Attempts.NONE.with(
        Cases.DEPLOYMENT,
        Stream.of(minutes.split(" ", -1))
            .filter(each -> !each.isEmpty())
            .map(each -> Instant.parse(minutesAgo(Integer.parseInt(each))))
            .toList());
  }
}
