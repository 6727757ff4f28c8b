package io.hcpreconciler.scheduling.routers;

import io.hcpreconciler.objects.DnsAnswer;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.scheduling.Rejection;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;

/** The nodes that a controller's domain resolves to. Routers that leave them take ingress down. */
public record DnsTargets(Routers routers, Optional<DnsAnswer> answer, List<Node> nodes) {
  public static DnsTargets of(Routers routers, Cluster cluster) {
    Optional<DnsAnswer> answer =
        cluster.ifSeen(Input.DNS_ANSWERS).stream()
            .filter(each -> each.name().equals(routers.controller().name()))
            .map(DnsAnswer::new)
            .findFirst();
    return new DnsTargets(
        routers,
        answer,
        answer.stream().flatMap(each -> routers.nodes().stream().filter(each::leadsTo)).toList());
  }

  /** Whether a patch may be offered that moves routers which are reached at their nodes. */
  public static boolean matterTo(Routers routers) {
    return routers.controller().nodeSelector().isPresent()
        && routers.controller().mayBeReachedAtNodes()
        && !routers.place().fits()
        && (routers.controller().pinnedTo().isPresent()
            || !routers.place().barredBy(Rejection.Obstacle.TAINT).isEmpty());
  }

  public boolean includePin() {
    return nodes.stream().anyMatch(this::isPin);
  }

  public boolean areThePinAlone() {
    return includePin() && nodes.stream().allMatch(this::isPin);
  }

  /** Whether as many of them have a router afterwards as now, whatever the scheduler picks. */
  public boolean stayServedBy(Routers after) {
    List<String> occupied = routers.occupiedNodes();
    long served = nodes.stream().filter(n -> isPin(n) || occupied.contains(n.name())).count();
    long others = after.place().usableNodes().stream().filter(n -> !nodes.contains(n)).count();
    long apart = after.pod().keepsReplicasApart() ? after.replicas() : 1;
    return Math.max(0, apart - others) >= Math.min(served, apart);
  }

  /** "worker-1 and worker-2". */
  public String names() {
    return Words.list(nodes.stream().map(Node::name).toList());
  }

  /** A name that did not resolve shows no more than a lookup that was never made. */
  public Optional<String> evidence() {
    return answer
        .filter(each -> !each.addresses().isEmpty())
        .map(
            each ->
                "%s resolves to %s, which leads to %s"
                    .formatted(
                        each.host(),
                        Words.list(each.addresses()),
                        nodes.isEmpty() ? "no node directly" : names()));
  }

  private boolean isPin(Node node) {
    Optional<String> pin = routers.controller().pinnedTo();
    return pin.isPresent() && node.label(Node.HOSTNAME).equals(pin);
  }
}
