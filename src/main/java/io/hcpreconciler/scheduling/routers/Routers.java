package io.hcpreconciler.scheduling.routers;

import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.scheduling.Resident;
import io.hcpreconciler.scheduling.Scheduler;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The routers that one IngressController's spec asks for. They are placed afresh, as if none of
 * them ran yet: so a rollout under way changes nothing, and an old pod hides no broken spec.
 */
public final class Routers {
  /** What a rule declares in order to place routers, and to know of workers that are coming. */
  public static final Set<Input> INPUTS =
      Set.of(
          Input.INGRESS_CONTROLLERS,
          Input.NODES,
          Input.INFRASTRUCTURE,
          Input.INGRESS_CONFIG,
          Input.ROUTER_DEPLOYMENTS,
          Input.ROUTER_PODS,
          Input.PODS,
          Input.NODE_POOLS,
          Input.MACHINES);

  private final Cluster cluster;
  private final IngressController controller;
  private final RouterTemplate template;
  private final PodSpec pod;

  public Routers(Cluster cluster, IngressController controller) {
    this.cluster = cluster;
    this.controller = controller;
    this.template = new RouterTemplate(cluster, controller);
    this.pod = template.pod();
  }

  /** Those of every controller that wants any, and whose selector the operator accepts. */
  public static List<Routers> in(Cluster cluster) {
    return cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream()
        .filter(resource -> !resource.isBeingDeleted())
        .map(IngressController::new)
        .filter(controller -> controller.unusableExpressions().isEmpty())
        .map(controller -> new Routers(cluster, controller))
        .filter(routers -> routers.template.replicas().orElse(1) > 0)
        .toList();
  }

  /** The same controller's routers in another snapshot, such as a patched one. */
  public Routers on(Cluster other) {
    return new Routers(
        other,
        other.find(controller.resource().ref()).map(IngressController::new).orElse(controller));
  }

  public IngressController controller() {
    return controller;
  }

  public PodSpec pod() {
    return pod;
  }

  /** 1 where {@link #doubt} says that it is not known. */
  public int replicas() {
    return template.replicas().orElse(1);
  }

  /** Why not even what the controller asks for is known. */
  public Optional<String> doubt() {
    return template.doubt();
  }

  public Duration progressDeadline() {
    return template.progressDeadline();
  }

  public List<Node> nodes() {
    return cluster.ifSeen(Input.NODES).stream().map(Node::new).toList();
  }

  public Placement place() {
    return placeOn(nodes());
  }

  public Placement placeOn(List<Node> nodes) {
    return Scheduler.place(pod, replicas(), nodes, neighbours());
  }

  /** The placement if these other routers were not there. */
  public Placement placeWithout(List<Routers> others) {
    List<Resident> rest =
        neighbours().stream()
            .filter(
                r -> others.stream().noneMatch(o -> o.owns(r.pod().namespace(), r.pod().labels())))
            .toList();
    return Scheduler.place(pod, replicas(), nodes(), rest);
  }

  /** The placement if no pod gave way to a router. */
  public Placement placeWithoutPreemption() {
    return Scheduler.place(pod.withoutPreemption(), replicas(), nodes(), neighbours());
  }

  public boolean provablyFit() {
    return doubt().isEmpty() && place().fits();
  }

  /** "2 of 2 routers fit on 3 nodes". */
  public String outlook() {
    Placement placement = place();
    return "%d of %s fit%s on %s"
        .formatted(
            placement.fewest(),
            describe(),
            placement.fewest() == 1 ? "s" : "",
            Words.count(placement.usableNodes().size(), "node"));
  }

  /** "2 routers", or "2 routers of shard" for any controller but the default. */
  public String describe() {
    return Words.count(replicas(), "router")
        + (controller.isDefault() ? "" : " of " + controller.name());
  }

  /** The nodes that have one of its routers now. */
  public List<String> occupiedNodes() {
    return Resident.among(pods()).stream().map(Resident::node).distinct().sorted().toList();
  }

  public long readyPods() {
    return pods().stream().filter(each -> each.is("Ready")).count();
  }

  /** Its pods that the scheduler has refused, by name, with the condition that says so. */
  public Map<String, Condition> refusals() {
    Map<String, Condition> refused = new TreeMap<>();
    for (Resource each : pods()) {
      each.condition("PodScheduled")
          .filter(condition -> condition.isFalse() && condition.reason().equals("Unschedulable"))
          .ifPresent(condition -> refused.put(each.name(), condition));
    }
    return refused;
  }

  /** The snapshot once the scheduler has had another go at the pods that it refused. */
  public Cluster retried(Cluster changed) {
    Set<String> refused = refusals().keySet();
    return refused.isEmpty()
        ? changed
        : changed.with(
            Input.ROUTER_PODS,
            changed.all(Input.ROUTER_PODS).stream()
                .filter(each -> !refused.contains(each.name()))
                .toList());
  }

  private List<Resource> pods() {
    return cluster.ifSeen(Input.ROUTER_PODS).stream()
        .filter(each -> !each.isBeingDeleted() && owns(each.namespace(), each.labels()))
        .toList();
  }

  /** Every other pod that is known. {@link Input#PODS} may repeat the routers. */
  private List<Resident> neighbours() {
    Map<ObjectRef, Resource> known = new LinkedHashMap<>();
    Stream.of(Input.ROUTER_PODS, Input.PODS)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .filter(each -> !owns(each.namespace(), each.labels()))
        .forEach(each -> known.putIfAbsent(each.ref(), each));
    return Resident.among(List.copyOf(known.values()));
  }

  private boolean owns(String namespace, Map<String, String> labels) {
    return namespace.equals(pod.namespace())
        && controller.name().equals(labels.get(IngressController.ROUTER_LABEL));
  }
}
