package io.hcpreconciler.apply.rails;

import static io.hcpreconciler.apply.Cases.verdict;
import static io.hcpreconciler.snapshot.Snapshots.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.Cases;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Window;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      spec: {}                                                          | admitted
      spec: {pausedUntil: 'true'}                                       | is paused
      spec: {pausedUntil: 'False'}                                      | admitted
      spec: {pausedUntil: '2026-01-05T03:00:01Z'}                       | is paused
      spec: {pausedUntil: '2026-01-05T02:59:59Z'}                       | admitted
      spec: {pausedUntil: soon}                                         | is paused
      metadata: {deletionTimestamp: '2026-01-05T02:00:00Z'}             | is being deleted
      metadata: {annotations: {hcp-reconciler.io/hands-off: 'true'}}    | is opted out
      metadata: {annotations: {hcp-reconciler.io/hands-off: ''}}        | is opted out
      metadata: {annotations: {hcp-reconciler.io/hands-off: 'false'}}   | admitted
      metadata: {annotations: {argocd.argoproj.io/tracking-id: fleet}}  | admitted
      """)
  void aHostedClusterCanKeepUsOff(String yaml, String expected) {
    assertThat(verdict(new Gate(Rails.DEFAULT, Cases.hosted(yaml)).admit(Cases.STUCK)))
        .contains(expected);
  }

  @Test
  void soCanAWorkloadANodePoolAndAStandaloneCluster() {
    String optOut = "annotations: {hcp-reconciler.io/hands-off: debugging}";
    Resource workload =
        resource(
            Api.MANAGEMENT,
            Kind.DEPLOYMENT,
            "metadata: {namespace: cp, name: oas, " + optOut + "}");
    Resource pool =
        resource(
            Api.MANAGEMENT,
            Kind.NODE_POOL,
            "{metadata: {name: pool}, spec: {pausedUntil: 'true'}}");
    Gate hosted =
        new Gate(
            Rails.DEFAULT,
            Cases.hosted("{}")
                .with(Input.CONTROL_PLANE_DEPLOYMENTS, List.of(workload))
                .with(Input.NODE_POOLS, List.of(pool)));
    Gate standalone =
        new Gate(
            Rails.DEFAULT,
            Snapshots.standalone()
                .with(
                    Input.INFRASTRUCTURE,
                    List.of(
                        resource(Api.SELF, Kind.INFRASTRUCTURE, "metadata: {" + optOut + "}"))));

    assertThat(verdict(hosted.admit(Cases.STUCK))).startsWith("Deployment cp/oas is opted out");
    assertThat(
            verdict(
                hosted.admit(
                    Cases.finding("f", Cases.EVICTION.object(), new Step.Patch(pool, List.of())))))
        .startsWith("NodePool pool is paused");
    assertThat(verdict(standalone.admit(Cases.STUCK))).contains("is opted out");
  }

  @Test
  void whatWasNotSeenIsNotTakenToBeFine() {
    assertThat(verdict(new Gate(Rails.DEFAULT, Snapshots.hosted()).admit(Cases.STUCK)))
        .contains("was not seen");
    assertThat(
            verdict(
                new Gate(Rails.DEFAULT, Cases.hosted("{}"))
                    .admit(Cases.finding("f", Cases.EVICTION.object(), Cases.EVICTION))))
        .contains("Deployment or StatefulSet was not seen");
  }

  /** It is Monday, 03:00 UTC. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      02:00-04:00                          | true
      03:00-03:01                          | true
      02:00-03:00                          | false
      Mon-Fri 00:00-24:00                  | true
      Sat,Sun 00:00-24:00                  | false
      Fri-Mon 02:00-04:00                  | true
      Sun 22:00-06:00                      | true
      Mon 22:00-06:00                      | false
      sunday 21:00-23:00 America/New_York  | true
      02:00-04:00 Europe/Berlin            | false
      """)
  void changesBeginOnlyInAWindowButARollbackNeedsNone(String window, boolean open) {
    Duration any = Duration.ZERO;
    Rails rails =
        new Rails(
            false,
            null,
            any,
            1,
            1,
            1,
            1,
            1,
            any,
            any,
            List.of(Window.parse("Wed 12:00-13:00"), Window.parse(window)),
            false);
    Gate gate = new Gate(rails, Cases.hosted("{}"));

    assertThat(verdict(gate.admit(Cases.STUCK)))
        .startsWith(open ? "admitted" : "outside the maintenance windows");
    assertThat(gate.handsOff(Cases.STUCK, List.of())).isEmpty();
  }
}
