package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What only a real process shows: its locale and its streams. */
class ProcessIT {
  /** Made by the shell, so that the locale of this JVM does not matter. */
  private static final String ACCENTED =
      "d=$(printf 'caf\\303\\251'); mkdir \"$d\"; cp \"$1\"/examples/fleet/balanced/*.yaml \"$d\"; ";

  @Test
  void theLauncherOpensAccentedPathsInTheCLocale() {
    Result result = shell(ACCENTED + "\"$0\" fix \"$d\"").expectExit(0);

    assertThat(result.stdout()).contains("café/", "1 file changed");
  }

  @Test
  void withoutTheLauncherAnAccentedPathIsBadInput() {
    Result result =
        shell(
                ACCENTED
                    + "\"$JAVA_HOME/bin/java\" -jar \"$1/target/hcp-reconciler.jar\" history --state \"$d\"")
            .expectExit(2);

    assertThat(result.stderr()).contains("LC_ALL=C.UTF-8").doesNotContain("internal error");
  }

  @Test
  void aFullStdoutIsAFailure() {
    assertThat(shell("\"$0\" rules >/dev/full").expectExit(4).stderr())
        .contains("cannot write standard output");
  }

  @Test
  void aReaderThatHasLeftIsNone() {
    assertThat(shell("{ \"$0\" rules; echo \"exit $?\" >&2; } | true").stderr())
        .isEqualToIgnoringNewLines("exit 0");
  }

  private static Result shell(String script) {
    return Cli.fresh()
        .env("LC_ALL", "C")
        .startProgram(
            Path.of("/bin/sh"),
            "-c",
            script,
            Cli.PROJECT.resolve("bin/hcp-reconciler").toString(),
            Cli.PROJECT.toString())
        .await();
  }
}
