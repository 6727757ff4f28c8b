package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A rehearsal that stops early still makes a cache, and nothing else would show the loss. */
class RehearsalTest {
  @Test
  void itReadsAGuestOverTlsOnASecondRun(@TempDir Path scratch) throws IOException {
    Rehearsal.rehearse(Path.of("examples/fleet"), scratch);

    JsonNode report = Json.mapper().readTree(scratch.resolve("out/report.json"));
    assertThat(report.at("/run/id").asInt()).isEqualTo(2);
    assertThat(Reports.cluster(report, "clusters/upgrading").findValuesAsString("rule"))
        .contains("health/drain-blocked");
    assertThat(Reports.cluster(report, "clusters/rebooted").findValuesAsString("rule"))
        .contains("recovery/pod-stuck");
  }
}
