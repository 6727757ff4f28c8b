package io.hcpreconciler.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.kube.Login;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The ConfigMap beside the job's pod in which kubectl finds the last result. It is never created.
 */
public record ResultConfigMap(Login login, String namespace, String name, @Nullable Shard shard) {
  /** For all shards together. The server allows twice that. */
  private static final int MAX_BYTES = 512 << 10;

  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final String CUT = "\n[... left out here; the pod's log has all of it ...]\n";

  /** As the pod's own account, so that no kubeconfig can lead the write to another cluster. */
  public static ResultConfigMap inThisPod(
      String name, @Nullable Shard shard, Map<String, String> environment) {
    if (!name.matches("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?")) {
      throw new BadInput("--result-configmap takes a ConfigMap's name, not '" + name + "'");
    } else if (!Login.isInPod(environment)) {
      throw new BadInput("--result-configmap works only in a pod");
    }
    return new ResultConfigMap(Login.ofPod(environment), Login.podNamespace(), name, shard);
  }

  public void publish(Instant at, int exitCode, String report, String messages)
      throws ApiException {
    int room = MAX_BYTES / (shard == null ? 1 : shard.count());
    String text =
        "Ended at %s with exit code %d\n\n%s%s"
            .formatted(
                at.truncatedTo(ChronoUnit.SECONDS),
                exitCode,
                clip(report, room - room / 8),
                clip(messages, room / 8));
    try (ApiClient client = ApiClient.own(login, 10)) {
      ObjectNode stored =
          client
              .get(ApiPath.of("v1", "configmaps", namespace).then(name), Deadline.in(TIMEOUT))
              .orElseGet(Json::object);
      // A merge patch, so that shards which end together keep each other's keys.
      ObjectNode patch = Json.object();
      ObjectNode data = patch.putObject("data");
      stored.path("data").propertyNames().stream()
          .filter(this::isOfAnotherSplit)
          .forEach(data::putNull);
      data.put(shard == null ? "result" : "result-" + shard.index() + "-of-" + shard.count(), text);
      ConfigMap target =
          new ConfigMapBuilder()
              .withNewMetadata()
              .withNamespace(namespace)
              .withName(name)
              .endMetadata()
              .build();
      client.call(
          fabric8 ->
              fabric8
                  .configMaps()
                  .resource(target)
                  .patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString()),
          Deadline.in(TIMEOUT));
    }
  }

  private boolean isOfAnotherSplit(String key) {
    return key.matches("result(-\\d+-of-\\d+)?")
        && (shard == null || !key.endsWith("-of-" + shard.count()));
  }

  /** Keeps whole lines of the start, which has the worst, and of the end, which has the totals. */
  static String clip(String text, int maxBytes) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length <= maxBytes) {
      return text;
    }
    int room = Math.max(0, maxBytes - CUT.length());
    String head = new String(bytes, 0, room - room / 8, UTF_8);
    String tail = new String(bytes, bytes.length - room / 8, room / 8, UTF_8);
    return head.substring(0, head.lastIndexOf('\n') + 1) + CUT + tail.replaceFirst("^[^\n]*", "");
  }
}
