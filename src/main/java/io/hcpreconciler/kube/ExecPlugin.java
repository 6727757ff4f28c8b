package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.Config;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs the operator's credential plugin as kubectl does. fabric8's own way goes through a shell,
 * mixes the plugin's stderr into the credential, and carries on anonymously when it fails.
 */
final class ExecPlugin {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private ExecPlugin() {}

  static Credential run(ExecConfig exec, Path folder, Config cluster, String authoritiesPem) {
    String name = Objects.requireNonNullElse(exec.getCommand(), "");
    List<String> command =
        new ArrayList<>(List.of(name.contains("/") ? folder.resolve(name).toString() : name));
    command.addAll(Objects.requireNonNullElse(exec.getArgs(), List.of()));
    boolean interactive =
        System.getProperty("hcp.terminal", "").contains("in")
            && !"Never".equals(exec.getInteractiveMode());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .redirectInput(
                interactive ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
    if (exec.getEnv() != null) {
      exec.getEnv()
          .forEach(
              variable ->
                  builder
                      .environment()
                      .put(
                          variable.getName(), Objects.requireNonNullElse(variable.getValue(), "")));
    }
    ObjectNode request =
        Json.object().put("apiVersion", exec.getApiVersion()).put("kind", "ExecCredential");
    ObjectNode spec = request.putObject("spec").put("interactive", interactive);
    if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
      spec.putObject("cluster")
          .put("server", cluster.getMasterUrl())
          .put("insecure-skip-tls-verify", cluster.isTrustCerts())
          .put(
              "certificate-authority-data",
              Base64.getEncoder().encodeToString(authoritiesPem.getBytes(UTF_8)));
    }
    builder.environment().put("KUBERNETES_EXEC_INFO", request.toString());
    try {
      JsonNode reply = Json.mapper().readTree(output(builder, name));
      Credential credential =
          Credential.of(
              Json.text(reply, "/status/token"),
              Json.text(reply, "/status/clientCertificateData"),
              Json.text(reply, "/status/clientKeyData"));
      if (credential.isEmpty()) {
        throw failure(name, "returned no token or certificate");
      }
      return credential;
    } catch (JacksonException e) {
      throw failure(name, "did not print an ExecCredential");
    } catch (IOException e) {
      throw failure(
          name,
          ("could not be started. " + Objects.requireNonNullElse(exec.getInstallHint(), ""))
              .strip());
    }
  }

  private static byte[] output(ProcessBuilder builder, String name) throws IOException {
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      byte[] output =
          CompletableFuture.supplyAsync(() -> read(process))
              .get(LIMIT.toSeconds(), TimeUnit.SECONDS);
      if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
        throw failure(name, "failed");
      }
      return output;
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      throw failure(name, "gave no answer within " + Durations.format(LIMIT));
    } finally {
      process.destroyForcibly();
    }
  }

  private static byte[] read(Process process) {
    try {
      return process.getInputStream().readNBytes(1 << 20);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static IllegalArgumentException failure(String name, String what) {
    return new IllegalArgumentException("the credential plugin '" + name + "' " + what);
  }
}
