package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command as a user meets it, on files. */
class CommandLineTest {
  private static final String FLEET = "examples/fleet";

  private final InProcess command = new InProcess();

  @Test
  void theExampleFleetShowsItsIncidentsWorstFirstWithTheirCommands() {
    Result result = command.run("plan", "--from", FLEET).expectExit(0);

    assertThat(result.stdout())
        .containsSubsequence(
            "StorageClass fast does not exist on the management cluster, which hits 2 clusters",
            "clusters/rebooted",
            "causes",
            "evict",
            "clusters/pinned",
            "patch",
            "--cluster clusters/pinned --allow placement/router-pinned",
            "healthy  clusters/healthy",
            "17 errors and 0 warnings in 9 clusters")
        .containsSubsequence("clusters/balanced", "hcp-reconciler fix examples/fleet/balanced/")
        .doesNotContain("\033");
    assertThat(result.stderr()).isEmpty();
    assertThat(command.state()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      plan --from nowhere                       | nowhere
      plan --from examples/fleet --rule typo    | unknown rule or family 'typo'
      plan --from examples/fleet --cluster pinned | did you mean clusters/pinned?
      plan --from examples/fleet --out pom.xml/a | cannot write to --out pom.xml/a
      plan --from examples/fleet --state pom.xml | cannot use the state folder
      plan --from examples/fleet --state a;b    | H2 cannot open
      plan --state jdbc:mysql://a --from examples/fleet | jdbc:postgresql:
      plan --fail-on sometimes                  | 'sometimes' is not one of none, incomplete, error, warning
      plan --guest-timeout 10                   | not a duration
      plan --shard 5/4                          | not a shard
      history --since yesterday                 | a duration such as 24h
      history --since 2026-13-01                | a date such as
      history --since 2999-01-01T00:00:00Z      | in the future
      history 1 --since 1h                      | not both
      history -o markdown                       | needs --since
      plan -l a===b                             | not a label selector
      plan -n ../secrets                        | not a namespace
      plan --typo                               | Unknown option
      plan --kubeconfig nowhere                 | kubeconfig nowhere does not exist
      plan --kubeconfig LICENSE                 | is not a kubeconfig
      plan                                      | give --kubeconfig
      plan @pom.xml                             | '@pom.xml'
      merge pom.xml                             | is not valid JSON
      rules typo                                | unknown rule
      typo                                      | 'typo'
      """)
  void badInputGetsOneLineAndExitCode2(String arguments, String message) {
    Reports.assertRefused(command.run(arguments.split(" ", -1)), 2, message);
    assertThat(command.out()).doesNotExist();
  }

  @Test
  void brokenOrEmptyInputLeavesTheLastReportWhole() throws IOException {
    String before = command.plan("--from", FLEET).stdout();
    Path broken =
        Files.writeString(command.folder().resolve("broken.yaml"), "apiVersion: v1\nkind: [Pod\n");
    Path empty = Files.createDirectory(command.folder().resolve("empty"));

    Reports.assertRefused(command.plan("--from", broken.toString()), 2, "broken.yaml:");
    Reports.assertRefused(command.plan("--from", empty.toString()), 2, "empty");
    assertThat(command.out().resolve("report.json")).hasContent(before);
    assertThat(
            command
                .plan("--from", FLEET, "--from", broken.toString(), "--fail-on", "error")
                .expectExit(3)
                .stderr())
        .contains("broken.yaml:");
    command.plan("--from", FLEET, "--from", broken.toString(), "--fail-on", "none").expectExit(0);
  }

  @Test
  void aClusterThatNoRuleCouldJudgeIsNotCalledClean() throws IOException {
    String manifest = Files.readString(Path.of(FLEET, "balanced/hostedcluster.yaml"));
    Path file =
        Files.writeString(
            command.folder().resolve("a.yaml"),
            manifest.replace("kind: HostedCluster", "kind: hostedcluster"));

    assertThat(command.run("plan", "--from", file.toString()).expectExit(3).stdout())
        .contains("did you mean", "unknown  clusters/balanced")
        .doesNotContain("clean");
  }

  @Test
  void aCorruptDatabaseIsRefusedAndLeftAsItIs() throws IOException {
    byte[] noise = new byte[20_000];
    new Random(1).nextBytes(noise);
    Path file = Files.write(command.folder().resolve("state.mv.db"), noise);

    Reports.assertRefused(
        command.plan("--from", FLEET, "--state", command.folder().toString()),
        2,
        "state.mv.db is corrupt");
    assertThat(file).hasBinaryContent(noise);
  }

  @Test
  void aFlagWinsOverAVariableWhichWinsOverTheFile() throws IOException {
    Path config =
        Files.writeString(
            command.folder().resolve("config.yaml"),
            "apiVersion: hcp-reconciler/v1\nsettings: {fail-on: error, rule: [publishing]}\n");
    command.env("HCP_RECONCILER_CONFIG", config.toString()).env("HCP_RECONCILER_FROM", FLEET);

    assertThat(Reports.rules(command.plan().expectExit(1).json()))
        .containsOnly("clusters/balanced publishing/unsupported-strategy");
    command.env("HCP_RECONCILER_FAIL_ON", "none").plan().expectExit(0);
    assertThat(
            Reports.rules(
                command
                    .plan("--fail-on", "error", "--rule", "placement/router-pinned")
                    .expectExit(1)
                    .json()))
        .containsOnly("clusters/pinned placement/router-pinned");
    command.env("HCP_RECONCILER_FAIL_ON", "").plan().expectExit(1);
    Reports.assertRefused(
        command.env("HCP_RECONCILER_QPS", "fast").plan(), 2, "--qps", "HCP_RECONCILER_");

    Files.writeString(config, "apiVersion: hcp-reconciler/v1\nsettings: {fail_on: error}\n");
    Reports.assertRefused(command.plan(), 2, "config.yaml", "fail_on");
  }

  @Test
  void theOutputFolderHoldsOneRunAndOtherPeoplesFiles() throws IOException {
    command.plan("--from", FLEET, "--format", "html").expectExit(0);
    Files.writeString(command.out().resolve("patches/mine.json"), "[]");
    Files.writeString(command.out().resolve("report.md"), "my notes");
    command.plan("--from", FLEET, "--cluster", "clusters/healthy").expectExit(0);

    try (Stream<Path> files = Files.walk(command.out())) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .map(file -> command.out().relativize(file).toString()))
          .containsExactlyInAnyOrder(
              ".hcp-reconciler-files", "report.json", "report.md", "patches/mine.json");
    }
  }

  @Test
  void mergeWritesThePatchesAgainButOnlyUnderOurNames() throws IOException {
    String report = command.plan("--from", FLEET).stdout();
    Path honest = Files.writeString(command.folder().resolve("honest.json"), report);
    Path edited =
        Files.writeString(
            command.folder().resolve("edited.json"), report.replace("\"patches/", "\"../"));
    InProcess merge = new InProcess();

    assertThat(merge.run("merge", honest.toString(), "-o", "json").expectExit(0).stdout())
        .isEqualTo(report);
    assertThat(merge.out().resolve("patches").toFile().list())
        .isNotEmpty()
        .containsExactlyInAnyOrder(command.out().resolve("patches").toFile().list());
    Reports.assertRefused(merge.run("merge", edited.toString()), 2, "not a name that we write");
    Reports.assertRefused(
        merge.run("merge", honest.toString(), command.out().toString()), 2, "both report on");
  }

  @Test
  void textFromAClusterCannotDriveTheTerminalOrTheShell() throws IOException {
    String manifest = Files.readString(Path.of(FLEET, "balanced").toFile().listFiles()[0].toPath());
    Path file =
        Files.writeString(
            command.folder().resolve("it's $(here).yaml"),
            manifest.replace("name: balanced", "name: \"../a\\e[2J\""));

    assertThat(command.run("plan", "--from", file.toString()).stdout())
        .doesNotContain("\033")
        .contains("/it'\\''s $(here).yaml'");
    assertThat(command.out().resolve("patches").toFile().list())
        .isNotEmpty()
        .allMatch(name -> name.matches("[\\w-]+\\.json"));
  }

  @Test
  void everyRuleHasItsPageAndEveryPageItsRule() throws IOException {
    List<String> ids =
        command
            .run("rules", "-o", "json")
            .json()
            .valueStream()
            .map(rule -> rule.path("id").asString())
            .toList();

    try (Stream<Path> pages = Files.walk(Path.of("docs/rules"))) {
      assertThat(
              pages
                  .filter(page -> page.getNameCount() == 4)
                  .map(page -> page.subpath(2, 4).toString().replace(".md", "")))
          .containsExactlyInAnyOrderElementsOf(ids);
    }
    assertThat(ids)
        .allSatisfy(
            id ->
                assertThat(command.run("rules", id).stdout())
                    .isEqualTo(Files.readString(Path.of("docs/rules", id + ".md"))));
  }
}
