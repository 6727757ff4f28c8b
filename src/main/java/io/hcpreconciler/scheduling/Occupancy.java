package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.snapshot.Host;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What runs on each node of a management cluster, indexed so that placing one pod looks at its
 * neighbours and not at the whole fleet.
 */
public final class Occupancy {
  private final Host host;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Map<String, List<PlacedPod>> byNode;
  private final Map<String, List<PlacedPod>> byNamespace;
  private final List<PlacedPod> reachingOut;
  private final List<PlacedPod> holdingPorts;
  private final IdentityHashMap<JsonNode, Amounts> requests = new IdentityHashMap<>();
  private final Map<Amounts, Amounts> distinctRequests = new HashMap<>();
  private final Map<String, Map<String, Long>> free = new HashMap<>();

  public Occupancy(Host host) {
    this.host = host;
    host.nodes().forEach(node -> nodes.put(node.name(), node));
    byNode = host.pods().stream().collect(Collectors.groupingBy(PlacedPod::node));
    byNamespace = host.pods().stream().collect(Collectors.groupingBy(PlacedPod::namespace));
    reachingOut =
        host.pods().stream()
            .filter(pod -> AntiAffinity.crossesNamespaces(PodSpec.of(pod)))
            .toList();
    holdingPorts = host.pods().stream().filter(Occupancy::holdsPorts).toList();
  }

  public Host host() {
    return host;
  }

  public Optional<Node> nodeOf(PlacedPod pod) {
    return Optional.ofNullable(nodes.get(pod.node()));
  }

  public List<PlacedPod> on(String node) {
    return byNode.getOrDefault(node, List.of());
  }

  public List<PlacedPod> in(String namespace) {
    return byNamespace.getOrDefault(namespace, List.of());
  }

  /** A pod's own status lags behind the loss of its node. */
  public boolean isServing(PlacedPod pod) {
    return pod.state() == PlacedPod.State.READY
        && nodeOf(pod).filter(node -> !node.isDown()).isPresent();
  }

  /** The pods that could keep this one off a node other than by filling it. */
  List<PlacedPod> neighbours(PlacedPod pod) {
    Stream<PlacedPod> near =
        AntiAffinity.crossesNamespaces(PodSpec.of(pod))
            ? host.pods().stream()
            : Stream.concat(
                in(pod.namespace()).stream(),
                Stream.concat(
                        reachingOut.stream(),
                        holdsPorts(pod) ? holdingPorts.stream() : Stream.empty())
                    .filter(other -> !other.namespace().equals(pod.namespace()))
                    .distinct());
    return near.filter(other -> !other.node().isEmpty() && !other.id().equals(pod.id())).toList();
  }

  Amounts requestedBy(PlacedPod pod) {
    return requests.computeIfAbsent(
        pod.spec(),
        spec -> distinctRequests.computeIfAbsent(Amounts.requestedBy(spec), first -> first));
  }

  /** A node that was written by hand may state no limit. */
  long free(Node node, String resource) {
    return Math.max(0, left(node, resource));
  }

  /** Below zero where its pods request more than it has. */
  long left(Node node, String resource) {
    return free.computeIfAbsent(node.name(), any -> free(node))
        .getOrDefault(resource, NodeResources.STANDARD.contains(resource) ? Long.MAX_VALUE / 2 : 0);
  }

  private Map<String, Long> free(Node node) {
    Amounts used =
        on(node.name()).stream().map(this::requestedBy).reduce(Amounts.NONE, Amounts::plus);
    Map<String, Long> left = new HashMap<>(Amounts.of(node.allocatable()).byName());
    left.replaceAll((name, amount) -> amount - used.get(name));
    return left;
  }

  private static boolean holdsPorts(PlacedPod pod) {
    return !HostPorts.of(PodSpec.of(pod)).ports().isEmpty();
  }
}
