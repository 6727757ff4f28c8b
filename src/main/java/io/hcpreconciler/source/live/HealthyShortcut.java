package io.hcpreconciler.source.live;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tells from the server's Tables, at a fiftieth of the bytes, that a control plane is healthy. At
 * any doubt it says no, and the control plane is read whole.
 */
final class HealthyShortcut {
  private static final Pattern RESTARTS = Pattern.compile("\\d+ \\((\\S+) ago\\)");
  private static final Pattern ALL = Pattern.compile("(\\d+)/\\1");

  private HealthyShortcut() {}

  /** Stand-ins for the pods, if each is finished, or is running, settled and on a Ready node. */
  static Optional<List<Resource>> healthyPods(
      List<Map<String, String>> rows,
      HostedCluster hosted,
      Set<String> readyNodes,
      Duration settled) {
    List<Resource> pods = new ArrayList<>();
    int etcd = 0;

    for (Map<String, String> row : rows) {
      String name = row.getOrDefault("Name", "");
      if ("Completed".equals(row.get("Status"))
          && !name.matches("etcd-\\d+")
          && "0".equals(row.get("Restarts"))) {
        continue;
      }
      if (!"Running".equals(row.get("Status"))
          || !isAll(row.get("Ready"))
          || !readyNodes.contains(row.get("Node"))
          || !hasSettled(row.getOrDefault("Restarts", ""), settled)) {
        return Optional.empty();
      }
      etcd += name.startsWith("etcd-") && name.matches("etcd-\\d+") ? 1 : 0;

      pods.add(standIn(hosted.controlPlaneNamespace(), name, row.getOrDefault("Node", "")));
    }
    int members = !hosted.managesEtcd() ? 0 : hosted.hasHighlyAvailableControlPlane() ? 3 : 1;
    boolean serving =
        Stream.of("kube-apiserver-", "openshift-apiserver-")
            .allMatch(prefix -> pods.stream().anyMatch(pod -> pod.name().startsWith(prefix)));
    return serving && etcd >= members ? Optional.of(pods) : Optional.empty();
  }

  /**
   * A pod's row shows its containers' readiness, not its own; after a node has flapped the two can
   * differ. Its workload's row does count Ready pods.
   */
  static boolean workloadsAreReady(List<Map<String, String>> rows) {
    return rows.stream().allMatch(row -> isAll(row.get("Ready")));
  }

  private static boolean isAll(@Nullable String ready) {
    return ready != null && ALL.matcher(ready).matches();
  }

  /** The server rounds an age down, so a restart is at least as old as it says. */
  private static boolean hasSettled(String restarts, Duration settled) {
    Matcher last = RESTARTS.matcher(restarts);
    try {
      return restarts.equals("0")
          || (last.matches() && Durations.parse(last.group(1)).compareTo(settled) > 0);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static Resource standIn(String namespace, String name, String node) {
    ObjectNode pod = Json.object().put("apiVersion", "v1").put("kind", "Pod");
    pod.putObject("metadata").put("namespace", namespace).put("name", name);
    pod.putObject("spec").put("nodeName", node);
    pod.putObject("status")
        .put("phase", "Running")
        .putArray("conditions")
        .addObject()
        .put("type", "Ready")
        .put("status", "True");
    return new Resource(Api.MANAGEMENT, pod);
  }
}
