package io.hcpreconciler.harness;

import static io.hcpreconciler.harness.PodState.CONFIG_MISSING;
import static io.hcpreconciler.harness.PodState.CRASH_LOOP;
import static io.hcpreconciler.harness.PodState.IMAGE_MISSING;
import static io.hcpreconciler.harness.PodState.OUT_OF_MEMORY;
import static io.hcpreconciler.harness.PodState.READY;
import static io.hcpreconciler.harness.PodState.VOLUME_MISSING;
import static io.hcpreconciler.harness.PodState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The expected values are what kubelet 1.34 wrote for such pods. */
class PodStateTest {
  private static final String PLAIN = "spec: {containers: [{name: main, image: i}]}";
  private static final String WITH_INIT =
      "spec: {initContainers: [{name: a, image: i}, {name: b, image: i}], containers: [{name: main, image: i}]}";

  @Test
  void aNewPodIsPendingUntilItsContainerHasRun() {
    assertThat(after(PLAIN, IMAGE_MISSING)).isEqualTo("Pending [Ready] ImagePullBackOff");
    assertThat(after(PLAIN, CONFIG_MISSING))
        .isEqualTo("Pending [Ready] CreateContainerConfigError");
    assertThat(after(PLAIN, VOLUME_MISSING))
        .isEqualTo("Pending [PodReadyToStartContainers, Ready] ContainerCreating");
    assertThat(after(PLAIN, OUT_OF_MEMORY)).isEqualTo("Running [Ready] CrashLoopBackOff<OOMKilled");
    assertThat(after(WITH_INIT, WAITING))
        .isEqualTo("Pending [Initialized, Ready] Completed running PodInitializing");
    assertThat(after(WITH_INIT, VOLUME_MISSING))
        .isEqualTo(
            "Pending [PodReadyToStartContainers, Initialized, Ready] PodInitializing PodInitializing PodInitializing");
  }

  @Test
  void afterARebootACrashLoopInAnInitContainerIsRunning() {
    assertThat(after(WITH_INIT, READY, CRASH_LOOP))
        .isEqualTo("Running [Ready] CrashLoopBackOff<Error Completed Unknown");
  }

  @Test
  void afterARebootAPodThatWaitsIsPending() {
    assertThat(after(WITH_INIT, READY, WAITING))
        .isEqualTo("Pending [Ready] Completed running Unknown");
  }

  @Test
  void afterARebootAPodThatLostAVolumeKeepsItsEndedContainers() {
    assertThat(after(WITH_INIT, READY, VOLUME_MISSING))
        .isEqualTo("Running [PodReadyToStartContainers, Ready] Completed Completed Unknown");
  }

  @Test
  void aPodThatComesBackRemembersTheReboot() {
    assertThat(after(WITH_INIT, READY, WAITING, READY))
        .isEqualTo("Running [] Completed Completed running<Unknown");
    assertThat(
            pod(WITH_INIT, READY, WAITING, READY)
                .at("/status/containerStatuses/0/restartCount")
                .asInt())
        .isOne();
  }

  @Test
  void aReadinessGateHoldsAPodOutUntilItsConditionIsTrue() {
    String gated =
        "spec: {readinessGates: [{conditionType: lb}], containers: [{name: main, image: i}]}\n";

    assertThat(after(gated, READY)).isEqualTo("Running [Ready] running");
    assertThat(after(gated + "status: {conditions: [{type: lb, status: 'True'}]}", READY, READY))
        .isEqualTo("Running [] running");
  }

  private static JsonNode pod(String yaml, PodState... states) {
    JsonNode pod = Manifests.parse("metadata: {name: pod}\n" + yaml);
    for (PodState state : states) {
      pod = state.applyTo(pod, Duration.ZERO, 0);
    }
    return pod;
  }

  /** The phase, the conditions that are false, and each container as "state<last state". */
  private static String after(String yaml, PodState... states) {
    JsonNode status = pod(yaml, states).path("status");
    return "%s %s %s"
        .formatted(
            status.path("phase").asString(),
            status
                .path("conditions")
                .valueStream()
                .filter(condition -> condition.path("status").asString().equals("False"))
                .map(condition -> condition.path("type").asString())
                .filter(type -> !type.equals("ContainersReady"))
                .toList(),
            Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(field -> status.path(field).valueStream())
                .map(
                    container ->
                        (container.path("state").has("running") ? "running<" : "")
                            + String.join(
                                "<",
                                Stream.of("state", "lastState")
                                    .flatMap(
                                        field ->
                                            container
                                                .path(field)
                                                .findValuesAsString("reason")
                                                .stream())
                                    .toList()))
                .map(text -> text.replaceFirst("<$", ""))
                .collect(Collectors.joining(" ")));
  }
}
