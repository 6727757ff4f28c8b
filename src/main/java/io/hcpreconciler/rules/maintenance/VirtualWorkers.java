package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.VmInstance;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The KubeVirt workers of a hosted cluster that run now, and those that a change stops. */
final class VirtualWorkers {
  private final Tenant tenant;
  private final Disruption disruption;
  private final List<PlacedPod> running;
  private final List<PlacedPod> stopping;

  private VirtualWorkers(Tenant tenant, HostedCluster hosted, Disruption disruption) {
    this.tenant = tenant;
    this.disruption = disruption;
    running =
        disruption.occupancy().in(hosted.controlPlaneNamespace()).stream()
            .filter(pod -> pod.isVirtualMachine() && disruption.occupancy().isServing(pod))
            .toList();
    stopping = running.stream().filter(pod -> stops(pod, disruption)).toList();
  }

  /** Empty if none stops. */
  static Optional<VirtualWorkers> of(Tenant tenant, Disruption disruption) {
    return disruption.hit(tenant).stream().anyMatch(PlacedPod::isVirtualMachine)
            && tenant.cluster().deletingSince().isEmpty()
        ? tenant
            .cluster()
            .hostedCluster()
            .map(hosted -> new VirtualWorkers(tenant, hosted, disruption))
            .filter(workers -> !workers.stopping.isEmpty())
        : Optional.empty();
  }

  static VmInstance.OnDrain evictionOf(PlacedPod pod, Disruption disruption) {
    return disruption
        .occupancy()
        .host()
        .machineIn(pod)
        .map(VmInstance::eviction)
        .orElse(VmInstance.OnDrain.UNKNOWN);
  }

  /**
   * Only newer providers try to migrate a worker that is left to them, so none is counted on to.
   */
  static boolean stops(PlacedPod pod, Disruption disruption) {
    VmInstance.OnDrain eviction = evictionOf(pod, disruption);
    return disruption.loses(pod)
        || (disruption.evicts(pod)
            && (eviction == VmInstance.OnDrain.RESTARTS
                || eviction == VmInstance.OnDrain.EXTERNAL));
  }

  /** Why it is not known what the change does to a virtual machine that it hits. */
  static Optional<String> doubt(PlacedPod pod, Disruption disruption) {
    if (disruption.occupancy().host().machineIn(pod).isEmpty()) {
      return Optional.of(
          "the VirtualMachineInstance of " + pod.name() + " on " + pod.node() + " was not seen");
    }
    return disruption.evicts(pod) && evictionOf(pod, disruption) == VmInstance.OnDrain.UNKNOWN
        ? Optional.of(describe(pod) + " does not say whether it would migrate")
        : Optional.empty();
  }

  static String describe(PlacedPod pod) {
    return "the virtual machine " + pod.component() + " on " + pod.node();
  }

  PlacedPod first() {
    return stopping.get(0);
  }

  /** What the guest is left without, such as "every worker", if that is an outage. */
  Optional<String> outage() {
    if (names(stopping).equals(names(running))) {
      return Optional.of("every worker");
    }
    Set<String> forRouters = names(running.stream().filter(this::takesRouters).toList());
    return tenant.cluster().hostedCluster().filter(HostedCluster::hasIngress).isPresent()
            && !forRouters.isEmpty()
            && names(stopping).containsAll(forRouters)
        ? Optional.of("every node for its routers, since the other pools are tainted")
        : Optional.empty();
  }

  /** Such as "2 of its 3 running workers". */
  String share() {
    return names(stopping).size()
        + " of its "
        + Words.count(names(running).size(), "running worker");
  }

  List<String> evidence() {
    return stopping.stream().map(pod -> Words.capital(describe(pod)) + fate(pod)).toList();
  }

  String advice() {
    return stopping.stream().allMatch(disruption::loses)
        ? "Spread its workers over more management nodes or zones"
        : "Migrate or restart its workers one at a time before the drain, or add a worker elsewhere";
  }

  private String fate(PlacedPod pod) {
    if (disruption.loses(pod)) {
      return " is lost";
    }
    return evictionOf(pod, disruption) == VmInstance.OnDrain.EXTERNAL
        ? " is drained and restarted, unless its provider migrates it"
        : " is shut down and restarted";
  }

  private boolean takesRouters(PlacedPod pod) {
    String name = disruption.occupancy().host().machineIn(pod).map(VmInstance::pool).orElse("");
    return tenant.cluster().nodePools().stream()
        .filter(pool -> pool.name().equals(name))
        .noneMatch(NodePool::repelsPods);
  }

  /** One that is migrating has two pods. */
  private static Set<String> names(List<PlacedPod> pods) {
    return pods.stream().map(PlacedPod::component).collect(Collectors.toSet());
  }
}
