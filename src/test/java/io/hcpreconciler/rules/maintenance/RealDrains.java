package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Evicts pods under the real scheduler and disruption controller, and sees what happens. */
final class RealDrains {
  static final String BLOCKED = "maintenance/drain-blocked";
  static final String OUTAGE = "maintenance/outage";

  /** What a rule says, or would have to say, of a cluster. */
  record Event(String rule, String cluster) {}

  private final ControlPlane plane;

  RealDrains(ControlPlane plane) {
    this.plane = plane;
  }

  static Set<Event> outages(List<ObjectNode> before, List<ObjectNode> now) {
    Map<String, Long> all = count(before, pod -> true);
    Map<String, Long> left = count(now, RealDrains::serves);
    Set<Event> events = new HashSet<>();
    count(before, RealDrains::serves)
        .forEach(
            (workload, served) -> {
              long needed = workload.endsWith("/etcd") ? all.getOrDefault(workload, 0L) / 2 + 1 : 1;
              if (left.getOrDefault(workload, 0L) < Math.min(needed, served)) {
                events.add(new Event(OUTAGE, workload.substring(0, workload.indexOf('/'))));
              }
            });
    return events;
  }

  boolean evict(ObjectNode pod) {
    String name = Manifests.name(pod);
    int code =
        plane
            .request(
                "POST",
                Kind.POD.path(Manifests.namespace(pod), name) + "/eviction",
                "application/json",
                Manifests.object(new Kind("policy/v1", "Eviction"), Manifests.namespace(pod), name)
                    .toString())
            .code();
    assertThat(code).isIn(201, 429);
    return code == 201;
  }

  void crash(ObjectNode pod) {
    ObjectNode copy = pod.deepCopy();
    copy.withObject("/metadata").remove("resourceVersion");
    plane.replaceStatus(PodState.CRASH_LOOP.applyTo(copy, Duration.ofMinutes(1), 3));
  }

  /** Waits until every controller has caught up, and returns the pods. */
  List<ObjectNode> settle() {
    List<ObjectNode> pods = new ArrayList<>();
    Wait.until(
        "every pod runs or is refused, and every budget knows",
        () -> {
          pods.clear();
          pods.addAll(plane.list(Kind.POD, ""));
          Map<String, Long> decided =
              count(
                  pods,
                  pod ->
                      pod.path("status").has("containerStatuses")
                          || (node(pod).isEmpty() && Manifests.isUnschedulable(pod)));
          Map<String, Long> serving = count(pods, RealDrains::serves);
          return pods.stream().noneMatch(pod -> pod.path("metadata").has("deletionTimestamp"))
              && Stream.of(Kind.DEPLOYMENT, Kind.STATEFUL_SET)
                  .flatMap(kind -> plane.list(kind, "").stream())
                  .allMatch(
                      each ->
                          decided.getOrDefault(id(each), 0L) == each.at("/spec/replicas").asLong())
              && plane.list(Kind.DISRUPTION_BUDGET, "").stream()
                  .allMatch(
                      each ->
                          each.at("/status/disruptedPods").isEmpty()
                              && each.at("/status/expectedPods").asLong(0)
                                  == decided.getOrDefault(id(each), 0L)
                              && each.at("/status/currentHealthy").asLong(0)
                                  == serving.getOrDefault(id(each), 0L));
        });
    return pods;
  }

  static Map<String, Long> count(List<ObjectNode> pods, Predicate<JsonNode> which) {
    return pods.stream()
        .filter(which)
        .collect(
            Collectors.groupingBy(
                pod -> Manifests.namespace(pod) + "/" + Manifests.label(pod, "app"),
                Collectors.counting()));
  }

  static String id(JsonNode object) {
    return Manifests.namespace(object) + "/" + Manifests.name(object);
  }

  static boolean serves(JsonNode pod) {
    return Manifests.isReady(pod) && !pod.path("metadata").has("deletionTimestamp");
  }

  static String node(JsonNode pod) {
    return pod.at("/spec/nodeName").asString("");
  }
}
