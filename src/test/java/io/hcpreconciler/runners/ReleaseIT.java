package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tar.gz of {@code mvn package}, unpacked outside the checkout. */
@Tag("release")
class ReleaseIT {
  private static String version;
  private static Path home;

  @BeforeAll
  static void unpack() {
    version = Cli.fresh().run("--version").expectExit(0).stdout().strip().replaceAll(".* ", "");
    Path folder = Scratch.folder("a release");
    Child.run(
            List.of(
                "tar",
                "-xzf",
                "target/hcp-reconciler-" + version + ".tar.gz",
                "-C",
                folder.toString()))
        .expectExit(0);
    home = folder.resolve("hcp-reconciler-" + version);
  }

  @Test
  void itPlansThroughALinkFromAnyFolder() throws IOException {
    Path link =
        Files.createSymbolicLink(
            Scratch.folder("bin").resolve("hcp"), home.resolve("bin/hcp-reconciler"));
    Cli cli = Cli.fresh();

    cli.startProgram(link, "plan", "--from", home + "/examples/fleet").await().expectExit(0);

    assertThat(cli.report().findValuesAsString("rule")).contains("recovery/pod-stuck");
    assertThat(home.resolve("LICENSE")).isNotEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hcp-reconciler.aot", "hcp-reconciler.jsa"})
  void aCacheThatDoesNotFitIsIgnoredQuietly(String name) throws IOException {
    Path cache = Files.writeString(home.resolve(name), "made by another Java");
    try {
      Result result =
          Cli.fresh().startProgram(home.resolve("bin/hcp-reconciler"), "--version").await();

      assertThat(result.expectExit(0).stdout().strip()).isEqualTo("hcp-reconciler " + version);
      assertThat(result.stderr()).isEmpty();
    } finally {
      Files.delete(cache);
    }
  }

  @Test
  void kubectlFindsItAsAPlugin() throws IOException {
    Path bin = Scratch.folder("bin");
    Files.createSymbolicLink(
        bin.resolve("kubectl-hcp_reconciler"), home.resolve("bin/kubectl-hcp_reconciler"));

    Result plugin =
        Cli.fresh()
            .env("PATH", bin + ":" + System.getenv("PATH"))
            .startProgram(Conda.KUBERNETES.program("kubectl"), "hcp-reconciler", "--version")
            .await();

    assertThat(plugin.expectExit(0).stdout()).contains(version);
  }

  @Test
  void ansibleInstallsItsCollection() {
    Path collections = Scratch.folder("collections");

    Cli.fresh()
        .env("ANSIBLE_COLLECTIONS_PATH", collections.toString())
        .startProgram(
            Programs.ANSIBLE.program("ansible-galaxy"),
            "collection",
            "install",
            "--offline",
            home + "/ansible")
        .await()
        .expectExit(0);

    assertThat(
            collections.resolve(
                "ansible_collections/hcpreconciler/fleet/roles/cronjob/files/jobs/base/cronjob.yaml"))
        .isNotEmptyFile();
  }

  @Test
  void bashCompletesItsCommands() {
    String session =
        "source \"$1\"; COMP_WORDS=(hcp-reconciler pl); COMP_CWORD=1; _complete_hcp-reconciler; echo \"${COMPREPLY[@]}\"";

    Result completed =
        Child.run(List.of("bash", "-c", session, "bash", home + "/completion/hcp-reconciler.bash"));

    assertThat(completed.stdout().strip()).isEqualTo("plan");
  }

  @Test
  void everyRunnerNamesThisVersion() {
    String mentions =
        Child.run(
                List.of(
                    "grep",
                    "-rhE",
                    "hcp-reconciler:[0-9]|io/version:|^version:",
                    "jobs",
                    "tekton",
                    "ansible/galaxy.yml"))
            .expectExit(0)
            .stdout();

    assertThat(mentions.lines()).allMatch(line -> line.endsWith(version));
  }
}
