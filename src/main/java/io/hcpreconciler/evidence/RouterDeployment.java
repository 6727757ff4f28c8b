package io.hcpreconciler.evidence;

import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.objects.Toleration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An IngressController's Deployment, beside its spec. The operator can admit a spec and then fail
 * to write the Deployment, and no status says so.
 */
public record RouterDeployment(Cluster cluster, IngressController controller) {
  private static final String POD = "/spec/template/spec";

  /** The labels of the operator's own selector, whichever the default placement is. */
  private static final Set<String> BY_DEFAULT =
      Set.of("kubernetes.io/os", Node.WORKER, Node.MASTER);

  /** Later releases give routers this toleration where the spec has none. */
  private static final String OPERATORS_OWN = "kubernetes.io/e2e-evict-taint-key";

  public String name() {
    return IngressController.deploymentOf(controller.name());
  }

  public Optional<Resource> find() {
    String name = name();
    return cluster.ifSeen(Input.ROUTER_DEPLOYMENTS).stream()
        .filter(each -> each.name().equals(name))
        .findFirst();
  }

  /** How it falls short of the spec, such as "is missing". No operator has seen a manifest yet. */
  public List<String> differences() {
    if (!controller.isStored() || !cluster.has(Input.ROUTER_DEPLOYMENTS)) {
      return List.of();
    }
    return find().map(each -> differences(each.json())).orElse(List.of("is missing"));
  }

  /** Whether it differs, and the operator has had two minutes for it, or less if so configured. */
  public boolean isOverdue(Duration stuckAfter) {
    Duration grace = Collections.min(List.of(stuckAfter, Duration.ofMinutes(2)));
    Optional<Instant> since = controller.specWritten().or(controller.resource()::created);
    return !differences().isEmpty() && (since.isEmpty() || cluster.hasLasted(since, grace));
  }

  /** The snapshot once the operator has carried the spec's placement and replicas over. */
  public Cluster written() {
    return find()
        .map(
            old -> {
              ObjectNode json = (ObjectNode) old.json().deepCopy();
              controller.replicas().ifPresent(n -> json.withObject("/spec").put("replicas", n));
              ObjectNode pod = json.withObject(POD);
              controller
                  .nodeSelector()
                  .orElse(Map.of())
                  .forEach(pod.putObject("nodeSelector")::put);
              pod.putArray("tolerations").addAll(controller.tolerations());
              return cluster.replace(old.with(json));
            })
        .orElse(cluster);
  }

  /** The rest of the spec reaches a router through its environment, which is not read. */
  private List<String> differences(JsonNode deployment) {
    List<String> found = new ArrayList<>();
    int replicas = Json.integer(deployment, "/spec/replicas").orElse(1);
    if (controller.replicas().orElse(replicas) != replicas) {
      found.add(
          "has %s, not %d"
              .formatted(Words.count(replicas, "replica"), controller.replicas().getAsInt()));
    }
    JsonNode pod = deployment.at(POD);
    Map<String, String> selector = Json.strings(pod, "/nodeSelector");
    if (!controller
        .nodeSelector()
        .map(selector::equals)
        .orElseGet(() -> BY_DEFAULT.containsAll(selector.keySet()))) {
      found.add(
          "selects %s, not %s"
              .formatted(
                  display(selector),
                  controller
                      .nodeSelector()
                      .map(RouterDeployment::display)
                      .orElse("the default nodes")));
    }
    if (!tolerations(Json.list(pod, "/tolerations"))
        .equals(tolerations(controller.tolerations()))) {
      found.add("has other tolerations");
    }
    List<JsonNode> containers = Json.list(pod, "/containers");
    if (controller.strategy().equals(IngressController.HOST_NETWORK)
        && Json.list(pod, "/containers/0/ports").stream()
            .flatMapToInt(port -> Json.integer(port, "/hostPort").stream())
            .anyMatch(port -> !controller.hostPorts().contains(port))) {
      found.add("has other host ports");
    }
    if (controller.hasLogSidecar()
        != containers.stream().anyMatch(each -> Json.text(each, "/name").equals("logs"))) {
      found.add((controller.hasLogSidecar() ? "lacks" : "still has") + " the access log's sidecar");
    }
    if (found.isEmpty() && !controller.resource().isObserved()) {
      found.add("is of an earlier spec, since the operator has not seen the latest");
    }
    return found;
  }

  private static Set<Toleration> tolerations(List<JsonNode> written) {
    return written.stream()
        .map(Toleration::of)
        .filter(each -> !each.key().equals(OPERATORS_OWN))
        .collect(Collectors.toSet());
  }

  private static String display(Map<String, String> selector) {
    return selector.isEmpty() ? "every node" : Selector.of(selector).display();
  }
}
