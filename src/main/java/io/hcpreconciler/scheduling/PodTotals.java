package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Folds a cluster's pods into what placing one more needs of them: for each node and priority, one
 * stand-in without a namespace that requests what they all do. A pod stays by itself only where it
 * can keep another off a node in some other way, or where a rule may name it.
 */
public final class PodTotals {
  private record Place(String node, int priority) {}

  private final Api api;
  private final Set<String> draining;
  private final List<Resource> single = new ArrayList<>();
  private final Map<Place, Amounts> totals = new HashMap<>();

  /** The pods of {@code draining} nodes stay whole. */
  public PodTotals(Api api, Set<String> draining) {
    this.api = api;
    this.draining = draining;
  }

  /** Returns what it holds now and did not before. */
  public Optional<ObjectNode> add(ObjectNode json) {
    Resource resource = new Resource(api, json);
    Pod pod = new Pod(resource);
    PodSpec spec = PodSpec.of(resource);
    Place place = new Place(pod.nodeName(), spec.priority());
    if (place.node.isEmpty() || pod.isFinished()) {
      return Optional.empty();
    } else if (draining.contains(place.node)
        || pod.isTerminating()
        || resource.namespace().equals(Input.ROUTER_PODS.namespace())
        || AntiAffinity.crossesNamespaces(spec)) {
      return keep(json);
    }
    Amounts requests = Amounts.requestedBy(spec.spec());
    if (!HostPorts.of(spec).ports().isEmpty()) {
      ObjectNode holder = standIn(place, requests);
      holder.putObject("metadata").put("namespace", resource.namespace()).put("name", pod.name());
      ArrayNode ports = holder.withArray("/spec/containers").addObject().putArray("ports");
      for (HostPorts.Port port : HostPorts.of(spec).ports()) {
        ports
            .addObject()
            .put("hostIP", port.address())
            .put("protocol", port.protocol())
            .put("hostPort", port.number());
      }
      return keep(holder);
    }
    Amounts before = totals.get(place);
    Amounts after = totals.merge(place, requests, Amounts::plus);
    return before != null && before.byName().size() == after.byName().size()
        ? Optional.empty()
        : Optional.of(standIn(place, requests));
  }

  public List<Resource> resources() {
    return Stream.concat(
            single.stream(),
            totals.entrySet().stream()
                .map(each -> new Resource(api, standIn(each.getKey(), each.getValue()))))
        .toList();
  }

  private Optional<ObjectNode> keep(ObjectNode json) {
    single.add(new Resource(api, json));
    return Optional.of(json);
  }

  /** The scheduler adds a pod's overhead to its requests, and counts the pod itself as one. */
  private static ObjectNode standIn(Place place, Amounts requests) {
    ObjectNode pod = Json.object().put("apiVersion", "v1").put("kind", "Pod");
    pod.putObject("metadata")
        .put("name", "all-on-" + place.node + "-of-priority-" + place.priority);
    ObjectNode overhead =
        pod.putObject("spec")
            .put("nodeName", place.node)
            .put("priority", place.priority)
            .putObject("overhead");
    requests
        .byName()
        .forEach(
            (name, amount) ->
                overhead.put(
                    name,
                    (name.equals("pods") ? amount - 1 : amount) + (name.equals("cpu") ? "m" : "")));
    return pod;
  }
}
