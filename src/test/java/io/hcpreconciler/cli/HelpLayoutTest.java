package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class HelpLayoutTest {
  static Stream<String> commands() {
    return OptionsPage.commands().keySet().stream();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyOptionIsShownOnceWithinEightyColumns(String command) {
    String help = new InProcess().run(command, "--help").expectExit(0).stdout();

    assertThat(flags(help))
        .containsExactlyInAnyOrderElementsOf(
            OptionsPage.commands().get(command).options().stream()
                .map(OptionSpec::longestName)
                .toList());
    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
  }

  @Test
  void theCommonOptionsComeFirst() {
    String help = new InProcess().run("apply", "--help").stdout();

    assertThat(flags(help)).startsWith("--dry-run", "--allow", "--delete-unready");
    assertThat(help)
        .containsSubsequence("Common options:", "--dry-run", "Safety rails:", "--max-changes");
  }

  @Test
  void anOptionThatTheLayoutDoesNotKnowIsStillShown() {
    CommandSpec command = CommandSpec.create().addOption(OptionSpec.builder("--novel").build());
    HelpLayout.applyTo(command);

    assertThat(new CommandLine(command).getUsageMessage())
        .containsSubsequence("Other options:", "--novel");
  }

  private static List<String> flags(String help) {
    return Pattern.compile("(?m)^(?:  -\\w, | {6})(--[\\w-]+)")
        .matcher(help)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
