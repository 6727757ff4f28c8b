package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.config.Selection;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** A run that could not write its report is unfinished, as a killed one is. */
class ResumeTest {
  private final InProcess command = new InProcess();

  ResumeTest() {
    command
        .env("HCP_RECONCILER_FROM", "examples/fleet/balanced")
        .env("HCP_RECONCILER_FORMAT", "html")
        .env("HCP_RECONCILER_STATE", command.state().toString());
  }

  @Test
  void aRunResumesAfterSixDaysIfItAskedForSevenWhateverRanMeanwhile() throws IOException {
    interrupt("--resume-within", "7d");
    command
        .later(Duration.ofDays(3))
        .plan("--rule", "publishing", "--keep-runs", "1")
        .expectExit(0);

    JsonNode run =
        command
            .later(Duration.ofDays(3))
            .plan("--resume-within", "7d")
            .expectExit(0)
            .json()
            .path("run");

    assertThat(run.path("id").asInt()).isOne();
    assertThat(run.path("resumed").asBoolean()).isTrue();
  }

  @Test
  void aRunThatNobodyResumesGoesWithItsBatchRecords() throws IOException {
    interrupt("--resume-within", "7d");
    command
        .later(Duration.ofDays(8))
        .plan("--rule", "publishing", "--keep-runs", "1")
        .expectExit(0);

    assertThat(column("SELECT id FROM runs")).containsExactly("2");
    assertThat(column("SELECT parameter_value FROM hcp_batch_job_execution_params"))
        .containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE hcp_batch_job_execution SET status = 'STARTED', end_time = NULL",
        "UPDATE hcp_batch_job_execution SET status = 'UNKNOWN'",
        "UPDATE hcp_batch_step_execution SET status = 'STARTED'",
        "UPDATE hcp_batch_step_execution SET status = 'UNKNOWN'"
      })
  void aRunResumesHoweverItsBatchRecordsWereLeft(String left) throws IOException {
    interrupt();
    try (Database database = Database.open(command.state().toString())) {
      JdbcClient.create(database.dataSource()).sql(left).update();
    }

    assertThat(command.plan().expectExit(0).stderr()).contains("resuming run 1: 1 of 1");
  }

  @Test
  void aSelectionHasTheTextThatTheReleaseDigested() {
    assertThat(
            RunRequest.describe(
                new Selection("a", Selector.EVERYTHING, List.of("a/b"), Shard.parse("1/4"))))
        .isEqualTo("Selection[namespace=a, labels=LabelQuery[terms=[]], names=[a/b], shard=1/4]");
  }

  @Test
  void aRunWithAnotherLabelSelectorIsNotResumed() throws IOException {
    interrupt("-l", "!a");

    assertThat(command.plan("-l", "!b").json().at("/run/id").asInt()).isEqualTo(2);
    assertThat(command.plan("-l", "!a").json().at("/run/id").asInt()).isOne();
  }

  private void interrupt(String... options) throws IOException {
    Path inTheWay = Files.createDirectories(command.out().resolve("report.html/folder"));
    assertThat(command.plan(options).expectExit(4).stderr()).contains("run again to resume");
    assertThat(column("SELECT status FROM runs")).containsExactly("running");
    FileSystemUtils.deleteRecursively(inTheWay.getParent());
  }

  private List<String> column(String query) {
    try (Database database = Database.open(command.state().toString())) {
      return JdbcClient.create(database.dataSource()).sql(query).query(String.class).list();
    }
  }
}
