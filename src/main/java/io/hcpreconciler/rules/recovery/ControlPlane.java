package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A hosted control plane's components as they are now. How long is too long is up to PodStates. */
record ControlPlane(List<Component> components) {
  static ControlPlane of(Cluster cluster) {
    Map<String, Node> nodes = new HashMap<>();
    cluster.ifSeen(Input.MANAGEMENT_NODES).forEach(node -> nodes.put(node.name(), new Node(node)));
    Map<Pod.Owner, List<Replica>> replicas = new LinkedHashMap<>();
    for (Pod pod : cluster.all(Input.CONTROL_PLANE_PODS, Pod::new)) {
      if (!pod.isFinished()) {
        replicas
            .computeIfAbsent(
                pod.owner().orElseGet(() -> new Pod.Owner("", pod.component())),
                owner -> new ArrayList<>())
            .add(Replica.of(pod, nodes));
      }
    }
    List<Component> components = new ArrayList<>();
    for (Workload workload : workloads(cluster).toList()) {
      List<Replica> own =
          Objects.requireNonNullElse(replicas.remove(workload.asOwner()), List.of());
      components.add(
          new Component(
              workload.name(),
              Optional.of(workload),
              own.stream().map(replica -> replica.of(workload)).toList()));
    }
    replicas.forEach(
        (owner, own) -> components.add(new Component(owner.name(), Optional.empty(), own)));
    return new ControlPlane(components);
  }

  /**
   * A shortcut for most of a fleet: every pod serves and has never restarted, and no workload lacks
   * one. Where it says no, the rules may still find nothing.
   */
  static boolean isPlainlyWell(Cluster cluster) {
    Set<String> nodes = new HashSet<>();
    for (Resource resource : cluster.all(Input.CONTROL_PLANE_PODS)) {
      Pod pod = new Pod(resource);
      if (!pod.isFinished()) {
        if (!pod.isReady() || pod.isTerminating() || pod.restarts() > 0) {
          return false;
        }
        nodes.add(pod.nodeName());
      }
    }
    return !nodes.isEmpty()
        && cluster.ifSeen(Input.MANAGEMENT_NODES).stream()
            .allMatch(node -> !nodes.contains(node.name()) || new Node(node).isReady())
        && workloads(cluster).allMatch(workload -> workload.missingPods() == 0);
  }

  static List<Workload> parked(Cluster cluster) {
    return workloads(cluster).filter(workload -> workload.replicas() == 0).toList();
  }

  private static Stream<Workload> workloads(Cluster cluster) {
    return Stream.of(Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_DEPLOYMENTS)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .map(Workload::new);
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
}
