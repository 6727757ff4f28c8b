package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Node;
import io.hcpreconciler.model.ObjectRef;
import io.hcpreconciler.model.Pod;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.model.Workload;
import io.hcpreconciler.rules.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A hosted control plane's components as they are now. How long is too long is up to Triage. */
record ControlPlane(List<Component> components) {
  static ControlPlane of(Cluster cluster) {
    Map<String, Node> nodes = new HashMap<>();
    cluster.ifSeen(Input.MANAGEMENT_NODES).forEach(node -> nodes.put(node.name(), new Node(node)));
    Map<Pod.Owner, List<Replica>> replicas = new LinkedHashMap<>();
    for (Pod pod : cluster.all(Input.CONTROL_PLANE_PODS, Pod::new)) {
      if (!pod.isFinished()) {
        Optional<Node> node = Optional.ofNullable(nodes.get(pod.nodeName()));
        boolean gone = node.isEmpty() && !nodes.isEmpty() && !pod.nodeName().isEmpty();
        replicas
            .computeIfAbsent(
                pod.owner().orElseGet(() -> new Pod.Owner("", pod.component())),
                owner -> new ArrayList<>())
            .add(new Replica(pod, node, gone));
      }
    }
    List<Component> components = new ArrayList<>();
    for (Input input :
        List.of(Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_DEPLOYMENTS)) {
      for (Resource resource : cluster.ifSeen(input)) {
        Workload workload = new Workload(resource);
        List<Replica> own =
            Objects.requireNonNullElse(replicas.remove(workload.asOwner()), List.of());
        components.add(new Component(workload.name(), Optional.of(workload), own));
      }
    }
    replicas.forEach(
        (owner, own) -> components.add(new Component(owner.name(), Optional.empty(), own)));
    return new ControlPlane(components);
  }

  Optional<Component> named(String name) {
    return components.stream().filter(component -> component.name().equals(name)).findFirst();
  }

  /** The component that a problem of this family is about. */
  Optional<Component> about(Problem problem) {
    ObjectRef subject = problem.subject().ref();
    return components.stream().filter(c -> c.subject().ref().equals(subject)).findFirst();
  }

  /** Deepest first. One that is not in the snapshot, such as an unmanaged etcd, is left out. */
  List<Component> dependenciesOf(Replica replica) {
    return Dependencies.of(replica.pod()).stream().flatMap(name -> named(name).stream()).toList();
  }

  /** The deepest dependency that is down. */
  Optional<Component> blockerOf(Replica replica) {
    return dependenciesOf(replica).stream().filter(Component::isDown).findFirst();
  }

  /**
   * Whether {@code symptom} is about pods that wait for the component that {@code cause} is about.
   */
  static boolean waitsFor(Cluster cluster, Problem cause, Problem symptom) {
    if (!symptom.rule().equals(PodWaiting.INFO.id())
        || Dependencies.CHAIN.stream().noneMatch(cause.subject().name()::startsWith)) {
      return false;
    }
    ControlPlane plane = of(cluster);
    Optional<Component> blocker = plane.about(cause);
    return blocker.isPresent()
        && plane.about(symptom).stream()
            .flatMap(component -> component.notServing().stream())
            .flatMap(replica -> plane.blockerOf(replica).stream())
            .anyMatch(component -> component.name().equals(blocker.get().name()));
  }
}
