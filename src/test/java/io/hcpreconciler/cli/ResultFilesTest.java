package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFilesTest {
  @TempDir Path folder;

  @Test
  void aFlagWinsOverTheVariableAndAnOperandIsNoFlag() {
    Map<String, String> variable = Map.of("HCP_RECONCILER_RESULTS", "a");

    assertThat(
            Stream.of("plan", "plan --results b", "plan --results=c", "fix -- --results=d")
                .map(line -> ResultFiles.requested(List.of(line.split(" ", -1)), variable))
                .map(files -> files.orElseThrow().folder().toString()))
        .containsExactly("a", "b", "c", "a");
    assertThat(ResultFiles.requested(List.of("plan"), Map.of("HCP_RECONCILER_RESULTS", "")))
        .isEmpty();
  }

  @Test
  void aRunThatIsKilledLeavesAFailureAndNoEarlierRunsTotals() {
    ResultFiles files = new ResultFiles(folder);
    files.count(new Report.Summary(3, 0, 0, 0, 0));
    files.end(Exit.DONE);

    files.begin(false);

    assertThat(folder.resolve("exit-code")).hasContent("4");
    assertThat(folder.resolve("errors")).hasContent("unknown");
  }

  @Test
  void healthIsTheWorstOfAnyCluster() {
    new ResultFiles(folder).health(SampleReports.lostNode(3, ""));

    assertThat(
            Stream.of("health", "down", "degraded", "incidents")
                .map(name -> Assertions.contentOf(folder.resolve(name).toFile())))
        .containsExactly("down", "3", "0", "1");
  }

  @Test
  void aFolderThatCannotBeWrittenIsBadInput() throws IOException {
    ResultFiles files = new ResultFiles(Files.createFile(folder.resolve("file")));

    assertThatThrownBy(() -> files.begin(false))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("--results");
  }
}
