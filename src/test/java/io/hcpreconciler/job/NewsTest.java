package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

class NewsTest {
  private final InProcess cli = new InProcess();
  private final Path fleet = cli.folder().resolve("fleet");
  private final Path ingress = fleet.resolve("pinned/guest/ingress.yaml");

  @BeforeEach
  void copyAPinnedCluster() throws IOException {
    copy("pinned");
  }

  @Test
  void aRunTellsWhatItFoundAndWhatWasCuredSinceTheLastAndTheNextDoesNot() throws IOException {
    JsonNode first = plan();
    assertThat(first.has("sinceLastRun")).isFalse();
    assertThat(page()).doesNotContain("Since the last run");

    Files.writeString(
        ingress, Files.readString(Path.of("examples/fleet/healthy/guest/ingress.yaml")));
    copy("rebooted");
    JsonNode second = plan();

    assertThat(second.at("/sinceLastRun/finishedAt")).isEqualTo(first.at("/run/finishedAt"));
    assertThat(second.at("/sinceLastRun/found"))
        .isNotEmpty()
        .containsExactlyElementsOf(
            Reports.cluster(second, "clusters/rebooted").findValues("fingerprint"));
    assertThat(second.at("/sinceLastRun/cured").findValuesAsString("rule"))
        .containsExactly("placement/router-pinned");
    assertThat(page())
        .containsSubsequence(
            "Since the last run", "new error", "clusters/rebooted", ">cured<", "clusters/pinned");

    JsonNode third = plan();
    assertThat(third.at("/sinceLastRun/found")).isEmpty();
    assertThat(third.at("/sinceLastRun/cured")).isEmpty();
    assertThat(page()).contains("Nothing new was found");
  }

  @Test
  void whatIsNoLongerSeenIsNotCuredAndNotNewWhenItIsSeenAgain() throws IOException {
    plan();
    Files.delete(ingress);
    assertThat(plan().required("sinceLastRun").required("cured")).isEmpty();

    copy("pinned");
    assertThat(plan().required("sinceLastRun").required("found")).isEmpty();
  }

  private void copy(String example) throws IOException {
    FileSystemUtils.copyRecursively(Path.of("examples/fleet", example), fleet.resolve(example));
  }

  private JsonNode plan() {
    return cli.plan("--from", fleet.toString(), "--state", cli.state().toString(), "--format=html")
        .expectExit(0)
        .json();
  }

  private String page() throws IOException {
    return Files.readString(cli.out().resolve("report.html"));
  }
}
