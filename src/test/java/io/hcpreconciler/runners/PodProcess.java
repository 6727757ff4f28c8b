package io.hcpreconciler.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Runs a pod's container as a plain process, with what a kubelet would give it: its arguments and
 * variables, a folder for each volume, and its ServiceAccount's token as the only credential.
 */
final class PodProcess {
  static final String NAMESPACE = "hcp-reconciler";

  private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");

  private final ControlPlane plane;
  private final JsonNode pod;
  private final JsonNode container;
  private final Map<String, Path> mounts = new HashMap<>();
  private String javaOptions = "";

  PodProcess(ControlPlane plane, JsonNode pod) throws IOException {
    this.plane = plane;
    this.pod = pod;
    container = pod.at("/spec/containers/0");
    for (JsonNode mount : container.path("volumeMounts")) {
      JsonNode volume = named(pod.at("/spec/volumes"), mount.path("name").asString());
      Path folder = Scratch.folder("volume");
      if (volume.has("configMap")) {
        String name = volume.at("/configMap/name").asString();
        for (var file : plane.get(Kind.CONFIG_MAP, NAMESPACE, name).path("data").properties()) {
          Files.writeString(folder.resolve(file.getKey()), file.getValue().asString());
        }
      } else if (volume.has("secret")) {
        String name = volume.at("/secret/secretName").asString();
        for (var file : plane.get(Kind.SECRET, NAMESPACE, name).path("data").properties()) {
          Files.write(folder.resolve(file.getKey()), file.getValue().binaryValue());
        }
      }
      mounts.put(mount.path("mountPath").asString(), folder);
    }
  }

  /** Asks the server whether it would admit the pod. Its namespace enforces the profile. */
  static Api.Response admission(ControlPlane plane, JsonNode pod) {
    return plane.dryRun(
        Manifests.object(Kind.POD, NAMESPACE, "trial").set("spec", pod.get("spec")));
  }

  static JsonNode named(JsonNode list, String name) {
    return list.valueStream()
        .filter(item -> item.path("name").asString().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("nothing is named " + name + " in " + list));
  }

  PodProcess mount(String path, Path folder) {
    mounts.put(path, folder);
    return this;
  }

  PodProcess javaOption(String option) {
    javaOptions += " " + option;
    return this;
  }

  /** Where a path in the container is on this machine. */
  Path path(String inContainer) {
    return Path.of(mapped(inContainer));
  }

  Result run() throws IOException {
    Map<String, String> variables = new HashMap<>();
    for (JsonNode variable : container.path("env")) {
      value(variable, variables)
          .ifPresent(value -> variables.put(variable.path("name").asString(), value));
    }
    String[] arguments =
        container
            .path("args")
            .valueStream()
            .map(argument -> mapped(expand(argument.asString(), variables)))
            .toArray(String[]::new);

    Path account = Scratch.folder("serviceaccount");
    Files.copy(plane.pki().ca(), account.resolve("ca.crt"));
    Files.writeString(account.resolve("namespace"), NAMESPACE);
    if (pod.at("/spec/serviceAccountName").isString()) {
      Files.writeString(
          account.resolve("token"),
          plane.token(NAMESPACE, pod.at("/spec/serviceAccountName").asString()));
    }
    Cli cli =
        Cli.in(path(container.path("workingDir").asString("/tmp")))
            .withoutEnv("KUBECONFIG")
            .withoutEnv("XDG_STATE_HOME")
            .env("HCP_RECONCILER_SETTLE", "0s")
            .env("KUBERNETES_SERVICE_HOST", plane.url().getHost())
            .env("KUBERNETES_SERVICE_PORT", String.valueOf(plane.url().getPort()));
    for (var variable : variables.entrySet()) {
      // A Secret's value is the test's own, and already a path on this machine.
      boolean literal = named(container.path("env"), variable.getKey()).has("value");
      cli = cli.env(variable.getKey(), literal ? mapped(variable.getValue()) : variable.getValue());
    }
    return cli.env(
            "JAVA_OPTS",
            variables.get("JAVA_OPTS") + " -Dhcp.serviceAccountDir=" + account + javaOptions)
        .run(arguments);
  }

  private Optional<String> value(JsonNode variable, Map<String, String> earlier) {
    JsonNode secret = variable.at("/valueFrom/secretKeyRef");
    JsonNode field = variable.at("/valueFrom/fieldRef/fieldPath");
    if (secret.isObject()) {
      Optional<String> value =
          plane
              .find(Kind.SECRET, NAMESPACE, secret.path("name").asString())
              .map(found -> found.path("data").get(secret.path("key").asString()))
              .map(data -> new String(Base64.getDecoder().decode(data.asString()), UTF_8));
      assertThat(value.isPresent() || secret.path("optional").asBoolean(false))
          .as("the Secret %s exists", secret)
          .isTrue();
      return value;
    } else if (field.isString()) {
      Matcher key = Pattern.compile("metadata\\.(\\w+)\\['(.*)']").matcher(field.asString());
      assertThat(key.matches()).as("%s is a label or an annotation", field).isTrue();
      return Optional.of(pod.path("metadata").path(key.group(1)).path(key.group(2)).asString());
    }
    return Optional.of(expand(variable.path("value").asString(""), earlier));
  }

  /** As in Kubernetes, a name that is no variable stays as it is. */
  private static String expand(String text, Map<String, String> variables) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())));
  }

  private String mapped(String word) {
    int start = word.startsWith("--") ? word.indexOf('=') + 1 : 0;
    String value = word.substring(start);
    return mounts.keySet().stream()
        .filter(mount -> value.equals(mount) || value.startsWith(mount + "/"))
        .findFirst()
        .map(
            mount -> word.substring(0, start) + mounts.get(mount) + value.substring(mount.length()))
        .orElse(word);
  }
}
