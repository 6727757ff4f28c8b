package io.hcpreconciler.rules.health;

import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PoolMachine;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A node that is being emptied for an update or its removal.
 *
 * @param subject the Node, or its Machine where the Node was not seen
 * @param said what the controller that drains it complains of, or ""
 * @param hasFailed whether that controller has given up for now
 */
record Drain(
    Resource subject,
    String node,
    Optional<Instant> since,
    String said,
    boolean hasFailed,
    Optional<String> pool) {
  static final Set<Input> INPUTS =
      Set.of(Input.NODES, Input.MACHINES, Input.POOL_MACHINES, Input.MACHINE_CONFIG_POOLS);

  /** At most one for each node. */
  static Collection<Drain> in(Cluster cluster) {
    Map<String, Drain> drains = new TreeMap<>();
    Map<String, Resource> nodes =
        cluster.ifSeen(Input.NODES).stream()
            .collect(Collectors.toMap(Resource::name, node -> node, (first, second) -> first));
    for (Resource resource : cluster.ifSeen(Input.POOL_MACHINES)) {
      PoolMachine machine = new PoolMachine(resource);
      machine
          .deletionObstacle()
          .filter(
              obstacle ->
                  resource.isBeingDeleted()
                      && (obstacle.type() + obstacle.reason()).contains("Draining"))
          .ifPresent(
              obstacle -> {
                String name = machine.nodeName().isEmpty() ? machine.name() : machine.nodeName();
                drains.put(
                    name,
                    new Drain(
                        nodes.getOrDefault(name, resource),
                        name,
                        machine.deletingSince(),
                        obstacle.message(),
                        false,
                        Optional.of(machine.pool())));
              });
    }
    for (Resource machine : cluster.ifSeen(Input.MACHINES)) {
      String name = new Machine(machine).nodeName();
      if (machine.isBeingDeleted() && !name.isEmpty() && !machine.is("Drained")) {
        String said =
            Stream.of("Drainable", "Drained")
                .flatMap(type -> machine.condition(type).filter(Condition::isFalse).stream())
                .map(Condition::message)
                .collect(Collectors.joining(" "));
        drains.put(
            name,
            new Drain(
                nodes.getOrDefault(name, machine),
                name,
                machine.deletedAt(),
                said,
                false,
                Optional.empty()));
      }
    }
    for (Resource resource : nodes.values()) {
      Node node = new Node(resource);
      String asked = node.machineConfig("desiredDrain");
      boolean failed = hasFailedToDrain(node);
      if (failed
          || (node.isCordoned()
              && node.isUpdating()
              && !node.isDown()
              && (asked.isEmpty()
                  ? node.machineConfig("state").equals("Working")
                  : asked.startsWith("drain")
                      && !asked.equals(node.machineConfig("lastAppliedDrain"))))) {
        drains.putIfAbsent(
            node.name(),
            new Drain(
                resource,
                node.name(),
                node.cordonedSince(),
                node.machineConfig("reason"),
                failed,
                Optional.empty()));
      }
    }
    return drains.values();
  }

  static boolean hasFailedToDrain(Node node) {
    return node.machineConfig("state").equals("Degraded")
        && node.machineConfig("reason").contains("failed to drain");
  }
}
