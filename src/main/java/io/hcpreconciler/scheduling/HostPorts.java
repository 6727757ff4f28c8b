package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A port of a node serves one pod, so a pod that has any gets a node to itself. */
public record HostPorts(List<Port> ports) implements Filter {
  public record Port(String address, String protocol, int number) {
    boolean clashesWith(Port other) {
      return number == other.number
          && protocol.equals(other.protocol)
          && (isWildcard() || other.isWildcard() || address.equals(other.address));
    }

    private boolean isWildcard() {
      return address.isEmpty() || address.equals("0.0.0.0");
    }
  }

  /** On the host network, a container's port is the host's. */
  public static HostPorts of(PodSpec pod) {
    String fallback = Json.isTrue(pod.spec(), "/hostNetwork") ? "/containerPort" : "/hostPort";
    return new HostPorts(
        Stream.concat(
                Json.list(pod.spec(), "/containers").stream(),
                Json.list(pod.spec(), "/initContainers").stream().filter(PodSpec::isSidecar))
            .flatMap(container -> Json.list(container, "/ports").stream())
            .map(
                port ->
                    new Port(
                        Json.text(port, "/hostIP"),
                        Json.has(port, "/protocol") ? Json.text(port, "/protocol") : "TCP",
                        Json.integer(port, "/hostPort")
                            .orElse(Json.integer(port, fallback).orElse(0))))
            .filter(port -> port.number > 0)
            .toList());
  }

  @Override
  public Room room(Node node, List<Resident> staying) {
    if (ports.isEmpty()) {
      return Room.UNLIMITED;
    }
    for (Resident resident : staying) {
      List<Integer> shared = sharedWith(resident.ports());
      if (!shared.isEmpty()) {
        return Room.none(Rejection.Obstacle.PORTS, taken(shared) + " by " + resident.name());
      }
    }
    return new Room(1, new Rejection(Rejection.Obstacle.PORTS, taken(sharedWith(this))));
  }

  /** The numbers of the ports that both want. */
  public List<Integer> sharedWith(HostPorts other) {
    List<Integer> shared = new ArrayList<>();
    for (Port port : ports) {
      for (Port theirs : other.ports) {
        if (port.clashesWith(theirs)) {
          shared.add(port.number);
          break;
        }
      }
    }
    return shared;
  }

  private static String taken(List<Integer> ports) {
    return ports.size() == 1
        ? "port " + ports.get(0) + " is taken"
        : "ports " + Words.list(ports) + " are taken";
  }
}
