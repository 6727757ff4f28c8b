package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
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
