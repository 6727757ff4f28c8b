package io.hcpreconciler.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

class TimelineTest {
  private final InProcess cli = new InProcess();

  @Test
  void onlyAClusterThatIsDownOrDegradedHasOneInTheReport() {
    JsonNode report = cli.plan("--from", "examples/fleet", "--format=html").json();

    assertThat(report.path("clusters"))
        .allMatch(
            each -> each.has("timeline") == Json.text(each, "/health").matches("down|degraded"))
        .anyMatch(each -> !each.has("timeline"));
    assertThat(cli.out().resolve("report.html"))
        .content()
        .containsSubsequence("<h3>clusters/rebooted</h3>", "It causes", "Timeline", "Fault began");
  }

  @Test
  void itDoesNotCountAnEventThatRepeats() throws IOException {
    Path fleet = cli.folder().resolve("fleet");
    FileSystemUtils.copyRecursively(Path.of("examples/fleet/rebooted"), fleet);
    Files.writeString(
        fleet.resolve("event.yaml"),
        """
        apiVersion: v1
        kind: Event
        metadata: {name: probe, namespace: clusters-rebooted}
        involvedObject: {apiVersion: v1, kind: Pod, name: etcd-0, namespace: clusters-rebooted}
        type: Warning
        reason: Unhealthy
        message: probe failed
        count: 9
        firstTimestamp: 2026-01-05T02:11:00Z
        lastTimestamp: 2026-01-05T02:14:00Z
        """);

    assertThat(cli.plan("--from", fleet.toString()).json().findValuesAsString("what"))
        .contains("Warning Unhealthy: probe failed");
  }

  @Test
  void itKeepsTheTwentyLinesNearestTheOnset() throws IOException {
    Path fleet = cli.folder().resolve("fleet");
    FileSystemUtils.copyRecursively(Path.of("examples/fleet/rebooted"), fleet);
    Instant onset =
        Instant.parse(
            Json.text(cli.plan("--from", fleet.toString()).json(), "/clusters/0/findings/0/since"));
    Files.writeString(
        fleet.resolve("pools.yaml"),
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    """
                    apiVersion: hypershift.openshift.io/v1beta1
                    kind: NodePool
                    metadata: {name: pool-%d, namespace: clusters}
                    spec: {clusterName: rebooted}
                    status: {conditions: [{type: Step%d, status: "True", lastTransitionTime: "%s"}]}
                    """
                        .formatted(i, i, onset.minusSeconds(60L * i)))
            .collect(Collectors.joining("---\n")));

    JsonNode timeline =
        Reports.cluster(cli.plan("--from", fleet.toString()).json(), "clusters/rebooted")
            .path("timeline");

    assertThat(timeline.findValuesAsString("time")).hasSize(20).isSorted();
    assertThat(timeline.findValuesAsString("what"))
        .contains("Step0=True")
        .doesNotContain("Step39=True")
        .anyMatch(line -> line.startsWith("Fault began"));
  }
}
