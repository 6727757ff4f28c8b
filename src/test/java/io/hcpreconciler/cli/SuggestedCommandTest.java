package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestedCommandTest {
  private static final String URL = "jdbc:postgresql://db/hcp";

  @Test
  void itActsOnTheSameFleetUnderTheSamePolicy() throws IOException {
    InProcess cli = new InProcess().env("COLUMNS", "50");
    Path config =
        Files.writeString(cli.folder().resolve("team.yaml"), "apiVersion: hcp-reconciler/v1");
    Path state = cli.folder().resolve("my state");

    Result result =
        cli.run(
            "plan",
            "--from",
            "examples/fleet",
            "--state=" + state,
            "--kubeconfig=it's",
            "--guests=internal",
            "--config=" + config);

    assertThat(result.stdout())
        .contains(
            "hcp-reconciler apply --kubeconfig 'it'\\''s' --guests internal --state '%s' --config %s --cluster clusters/pinned"
                .formatted(state, config))
        .contains("hcp-reconciler fix --config " + config + " examples/fleet/")
        .contains("2 routers are pinned to worker-1, where\n");
  }

  @Test
  void everyFormatSendsAnOwnedObjectToItsRepository() throws IOException {
    InProcess cli = new InProcess();
    Path dump = cli.folder().resolve("dump");
    Path checkout = Files.createDirectories(cli.folder().resolve("checkout/pinned"));
    FileUtils.copyDirectory(Path.of("examples/fleet/pinned").toFile(), dump.toFile());
    Path ingress = dump.resolve("guest/ingress.yaml");
    Path manifest = Files.copy(ingress, checkout.resolve("ingress.yaml"));
    Files.writeString(
        ingress,
        Files.readString(ingress)
            .replaceFirst("(?m)^metadata:\n", "$0  labels: {argocd.argoproj.io/instance: edge}\n"));
    String line =
        "hcp-reconciler fix --report %s PATH --cluster clusters/pinned --rule placement/router-pinned"
            .formatted(cli.out().resolve("report.json"));

    Result plan = cli.run("plan", "--from", dump.toString(), "--format=html,junit,sarif,markdown");

    assertThat(plan.stdout()).contains(line, "Argo CD owns").doesNotContain("hcp-reconciler apply");
    for (String file :
        List.of("report.json", "report.html", "junit.xml", "report.sarif", "report.md")) {
      assertThat(cli.out().resolve(file)).content().contains(line, "Application", "edge");
    }
    assertThat(cli.plan("--from", dump.toString()).stdout()).contains(line);
    assertThat(cli.run("explain", "pinned", "--from", dump.toString()).stdout())
        .contains("fix --report REPORT PATH");

    cli.run(
            line.replace("hcp-reconciler fix", "fix")
                .replace("PATH", checkout.toString())
                .split(" "))
        .expectExit(0);
    assertThat(manifest).content().contains("nodePlacement: {}");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', false",
    "?user=me&sslmode=require, ?user=me&sslmode=require, false",
    "?password=secret, '', true",
    "?PassWord=sec&ret&user=me&sslpassword=secret, ?user=me, true",
    "?user=me;password=secret, '', true"
  })
  void itNeverHasAPassword(String given, String shown, boolean withheld) {
    StateOption option = new StateOption();
    option.state = URL + given;

    assertThat(option.flags(invocation(Map.of()))).containsExactly("--state", URL + shown);
    assertThat(option.withholdsLogin(invocation(Map.of()))).isEqualTo(withheld);
    assertThat(option.flags(invocation(Map.of("HCP_RECONCILER_STATE", option.state)))).isEmpty();
  }

  private static Invocation invocation(Map<String, String> environment) {
    return new Invocation(
        Terminal.ofProcess(environment), environment, Clock.systemUTC(), ConfigFile.NONE);
  }
}
