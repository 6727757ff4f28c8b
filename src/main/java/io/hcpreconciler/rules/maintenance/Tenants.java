package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The clusters of one management cluster, and whose each pod is. */
final class Tenants {
  private final Occupancy occupancy;
  private final Map<String, Tenant> hosted = new LinkedHashMap<>();
  private final Tenant management;
  private final Map<String, Integer> lowestEssential = new HashMap<>();

  Tenants(Host host) {
    occupancy = new Occupancy(host);
    Map<String, List<Tenant.Budget>> budgets =
        host.budgets().stream()
            .map(this::covering)
            .collect(
                Collectors.groupingBy(
                    each -> each.budget().resource().namespace(),
                    TreeMap::new,
                    Collectors.toList()));
    Map<String, List<Host.Gap>> gaps =
        host.gaps().stream()
            .collect(Collectors.groupingBy(Host.Gap::namespace, TreeMap::new, Collectors.toList()));
    List<Tenant.Budget> ofRouters =
        Stream.of(Input.ROUTER_PODS.namespace(), SharedRouters.NAMESPACE)
            .flatMap(namespace -> budgets.getOrDefault(namespace, List.of()).stream())
            .toList();
    for (Cluster cluster : host.hosted()) {
      HostedCluster its = cluster.hostedCluster().orElseThrow();
      String namespace = its.controlPlaneNamespace();
      List<Host.Gap> unseen = new ArrayList<>(gaps.getOrDefault(namespace, List.of()));
      if (unseen.stream().noneMatch(gap -> gap.kind() == Kind.POD)) {
        unseenComponent(cluster, its)
            .map(
                name -> new Host.Gap(Kind.POD, namespace, "no pod of " + name + " was seen", false))
            .ifPresent(unseen::add);
      }
      hosted.put(
          namespace,
          new Tenant(
              cluster,
              // What is being deleted has nothing to lose, but its budgets still hold.
              cluster.deletingSince().isPresent() ? List.of() : Essential.ofHosted(its, occupancy),
              budgets.getOrDefault(namespace, List.of()),
              ofRouters,
              unseen));
    }
    budgets.keySet().removeAll(hosted.keySet());
    gaps.keySet().removeAll(hosted.keySet());
    Cluster own =
        host.own()
            .orElseGet(
                () -> {
                  Cluster any = host.hosted().get(0);
                  return new Cluster(
                          ClusterId.standalone("", any.id().management()), "", any.now(), Map.of())
                      .on(any.hub());
                });
    management =
        new Tenant(
            own,
            Essential.ofManagement(occupancy),
            budgets.values().stream().flatMap(List::stream).toList(),
            List.of(),
            gaps.values().stream().flatMap(List::stream).toList());
    all()
        .flatMap(tenant -> tenant.essentials().stream())
        .flatMap(essential -> essential.pods().stream())
        .forEach(pod -> lowestEssential.merge(pod.node(), PodSpec.of(pod).priority(), Math::min));
  }

  Occupancy occupancy() {
    return occupancy;
  }

  Tenant management() {
    return management;
  }

  Stream<Tenant> all() {
    return Stream.concat(hosted.values().stream(), Stream.of(management));
  }

  Tenant of(PlacedPod pod) {
    return hosted.getOrDefault(pod.namespace(), management);
  }

  /** The nodes on which the pod could preempt one that a cluster cannot do without. */
  List<String> outrankedBy(PlacedPod pod) {
    int priority = PodSpec.of(pod).priority();
    return lowestEssential.entrySet().stream()
        .filter(each -> each.getValue() < priority)
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * One that the cluster must have, and that could be on any node. A server's list is whole, so it
   * is doubted only where the cluster's status contradicts it.
   */
  private Optional<String> unseenComponent(Cluster cluster, HostedCluster its) {
    boolean isLive = cluster.id().isLive();
    if (cluster.deletingSince().isPresent()
        || !(isLive ? its.resource().is("Available") : its.hasBeenAvailable())) {
      return Optional.empty();
    }
    String namespace = its.controlPlaneNamespace();
    boolean lacksIngress =
        !isLive
            && SharedRouters.needsSharedIngress(its)
            && Essential.sharedIngress(occupancy).isEmpty();
    return Stream.of("etcd", "kube-apiserver")
        .filter(its.essentialComponents()::contains)
        .filter(name -> occupancy.host().replicas().getOrDefault(namespace + "/" + name, 1) > 0)
        .filter(name -> Essential.named(name, namespace, occupancy).isEmpty())
        .findFirst()
        .or(() -> lacksIngress ? Optional.of("the shared ingress") : Optional.empty());
  }

  private Tenant.Budget covering(DisruptionBudget budget) {
    Selector selector = budget.selector();
    return new Tenant.Budget(
        budget,
        occupancy.in(budget.resource().namespace()).stream()
            .filter(pod -> selector.matches(pod.labels()))
            .toList());
  }
}
