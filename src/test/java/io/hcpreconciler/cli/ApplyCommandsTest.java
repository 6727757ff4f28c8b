package io.hcpreconciler.cli;

import static io.hcpreconciler.cli.Reports.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What apply, undo and history do before they need a cluster. */
class ApplyCommandsTest {
  private final InProcess cli = new InProcess();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --allow=placemant                | unknown rule or family 'placemant'
      --from=examples/fleet            | Unknown option
      --wave-size=0                    | --wave-size
      --max-changes=-1                 | negative
      --verify-timeout=0               | --verify-timeout
      --window=weekends                | is not a window
      --window=Mo 02:00-04:00          | is not a window
      --window=02:00-25:00             | is not a window
      --window=02:00-04:00 Mars/Gale   | is not a window
      no-such-report.json              | cannot read no-such-report.json
      pom.xml                          | is not valid JSON
      """)
  void badInputIsRefusedBeforeAnyStateIsMade(String argument, String message) {
    assertRefused(cli.run("apply", argument), 2, message);
    assertThat(cli.state()).doesNotExist();
  }

  @Test
  void aReportOnFilesCannotBeApplied() {
    cli.plan("--from", "examples/fleet").expectExit(0);

    assertRefused(cli.run("apply", cli.out().toString()), 2, "is a report on files");
  }

  @Test
  void historyAndUndoCreateNoState() {
    assertThat(cli.run("history").expectExit(0).stdout()).isEqualTo("No runs yet.\n");
    assertThat(cli.run("history", "-o", "json").json().get("runs")).isEmpty();
    assertRefused(cli.run("history", "7"), 2, "no run 7");
    assertRefused(cli.run("undo", "7"), 2, "no run 7");
    assertThat(cli.folder()).isEmptyDirectory();
  }

  @Test
  void historySaysSinceWhenEachFindingIsOpen() {
    cli.env("HCP_RECONCILER_STATE", cli.state().toString());
    JsonNode first = cli.plan("--from", "examples/fleet").json();
    cli.later(Duration.ofDays(1)).plan("--from", "examples/fleet");

    JsonNode history = cli.run("history", "-o", "json").expectExit(0).json();

    assertThat(history.get("runs")).extracting(run -> run.get("id").asInt()).containsExactly(2, 1);
    assertThat(history.get("openFindings"))
        .isNotEmpty()
        .allMatch(open -> open.get("since").equals(first.at("/run/finishedAt")));
    assertThat(cli.run("history").stdout())
        .contains("since " + first.at("/run/finishedAt").asString(), "placement/router-pinned");
    assertThat(cli.run("undo", "1").expectExit(0).stdout()).isEqualTo("Run 1 changed nothing.\n");
  }
}
