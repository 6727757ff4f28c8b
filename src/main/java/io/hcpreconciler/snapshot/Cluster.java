package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Infrastructure;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The snapshot of one cluster: all that the rules may know about it.
 *
 * @param uid the HostedCluster's UID, or that of a standalone cluster's Infrastructure; "" if
 *     unknown
 * @param now the time that the rules judge by
 */
public record Cluster(ClusterId id, String uid, Instant now, Map<Input, Reading> readings) {
  public Cluster {
    readings = Map.copyOf(readings);
  }

  public Reading reading(Input input) {
    Reading reading = readings.get(input);
    return reading != null ? reading : new Reading.Absent("the input lacks " + input.description());
  }

  public boolean has(Input input) {
    return readings.get(input) instanceof Reading.Seen;
  }

  /** An input that the caller knows was seen. Anything else is a bug, never an empty list. */
  public List<Resource> all(Input input) {
    if (readings.get(input) instanceof Reading.Seen seen) {
      return seen.resources();
    }
    throw new IllegalStateException(input + " was not seen in " + id.name());
  }

  public <T> List<T> all(Input input, Function<Resource, T> view) {
    return all(input).stream().map(view).toList();
  }

  /** An input that only adds evidence or replaces a default, so that doing without is safe. */
  public List<Resource> ifSeen(Input input) {
    return has(input) ? all(input) : List.of();
  }

  public Optional<HostedCluster> hostedCluster() {
    return ifSeen(Input.HOSTED_CLUSTER).stream().findFirst().map(HostedCluster::new);
  }

  /** Without those being deleted. */
  public List<NodePool> nodePools() {
    return ifSeen(Input.NODE_POOLS).stream()
        .filter(pool -> !pool.isBeingDeleted())
        .map(NodePool::new)
        .toList();
  }

  public Optional<Infrastructure> infrastructure() {
    return ifSeen(Input.INFRASTRUCTURE).stream().findFirst().map(Infrastructure::new);
  }

  /** The newest warning about an object of the control plane, as a line of evidence. */
  public Optional<String> latestWarning(Resource about) {
    return Event.latestWarning(ifSeen(Input.CONTROL_PLANE_EVENTS), about);
  }

  public Optional<Resource> find(ObjectRef ref) {
    return Arrays.stream(Input.values())
        .filter(input -> input.kind().kind().equals(ref.kind()))
        .flatMap(input -> ifSeen(input).stream())
        .filter(resource -> resource.ref().equals(ref))
        .findFirst();
  }

  /** Only then do sources supply {@link Input#PODS}: a router that has a node had room on it. */
  public boolean hasUnscheduledRouter() {
    return ifSeen(Input.ROUTER_PODS).stream()
        .anyMatch(
            pod ->
                Json.text(pod.json(), "/spec/nodeName").isEmpty()
                    && Json.text(pod.json(), "/status/phase").equals("Pending"));
  }

  public Cluster with(Input input, Reading reading) {
    Map<Input, Reading> changed = new HashMap<>(readings);
    changed.put(input, reading);
    return new Cluster(id, uid, now, changed);
  }

  public Cluster with(Input input, List<Resource> resources) {
    return with(input, new Reading.Seen(resources));
  }

  /** A copy in which the object with the same reference is replaced. */
  public Cluster replace(Resource changed) {
    Cluster copy = this;
    for (Input input : Input.values()) {
      if (has(input) && input.kind().kind().equals(changed.kind())) {
        copy =
            copy.with(
                input,
                all(input, resource -> resource.ref().equals(changed.ref()) ? changed : resource));
      }
    }
    return copy;
  }
}
