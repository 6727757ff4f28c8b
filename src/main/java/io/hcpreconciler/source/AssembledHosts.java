package io.hcpreconciler.source;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts management clusters together from what files hold of each cluster. */
public final class AssembledHosts {
  private static final List<Input> OF_CONTROL_PLANE =
      List.of(
          Input.CONTROL_PLANE_PODS,
          Input.CONTROL_PLANE_BUDGETS,
          Input.CONTROL_PLANE_DEPLOYMENTS,
          Input.CONTROL_PLANE_STATEFUL_SETS,
          Input.CONTROL_PLANE_CLAIMS,
          Input.VM_INSTANCES);

  private final BiFunction<ClusterId, Input, @Nullable Supplier<Reading>> inputs;

  /** {@code inputs} leads to an input whether or not a plan would find it worth reading. */
  public AssembledHosts(BiFunction<ClusterId, Input, @Nullable Supplier<Reading>> inputs) {
    this.inputs = inputs;
  }

  /** Clusters that have the same nodes have the same management cluster. */
  public List<Host> of(List<Cluster> outlines) {
    Map<List<String>, List<Cluster>> byNodes = new LinkedHashMap<>();
    for (Cluster outline : outlines) {
      List<String> nodes =
          nodes(outline) instanceof Reading.Seen seen
              ? seen.resources().stream().map(node -> node.name() + " " + node.uid()).toList()
              : List.of(outline.id().key());
      if (!outline.id().isHosted() || outline.hostedCluster().isPresent()) {
        byNodes.computeIfAbsent(nodes, any -> new ArrayList<>()).add(outline);
      }
    }
    return byNodes.values().stream().map(this::host).toList();
  }

  /** What the clusters of a host share. */
  public Reading read(Host host, Input input) {
    return host.hosted().isEmpty() ? lacking(input) : read(host.hosted().get(0), input);
  }

  private Host host(List<Cluster> clusters) {
    Host.Builder host = new Host.Builder(clusters);
    Reading nodes = nodes(clusters.get(0));
    if (!(nodes instanceof Reading.Seen)) {
      host.lacks(Kind.NODE, nodes);
      return host.build();
    }
    host.add(Kind.NODE, "", nodes);
    for (Cluster cluster : clusters) {
      cluster.hostedCluster().ifPresent(hosted -> controlPlane(host, cluster, hosted));
    }
    Optional<Cluster> own = clusters.stream().filter(each -> !each.id().isHosted()).findFirst();
    own.ifPresent(
        cluster -> {
          Stream.of(Input.ROUTER_PODS, Input.ROUTER_DEPLOYMENTS)
              .forEach(input -> host.add(input.kind(), input.namespace(), read(cluster, input)));
          host.add(Kind.POD, "", read(cluster, Input.PODS));
        });
    // Files do not say whether a cluster has no budgets, or whether nobody saved them.
    host.add(
        Kind.DISRUPTION_BUDGET,
        "",
        own.map(cluster -> read(cluster, Input.BUDGETS))
            .filter(budgets -> !budgets.equals(new Reading.Seen(List.of())))
            .orElse(lacking(Input.BUDGETS)));
    clusters.stream()
        .filter(each -> each.id().isHosted())
        .findFirst()
        .ifPresent(
            cluster -> {
              host.add(Kind.VOLUME, "", read(cluster, Input.MANAGEMENT_VOLUMES));
              for (Input input :
                  List.of(Input.SHARED_INGRESS_DEPLOYMENTS, Input.SHARED_INGRESS_PODS)) {
                Reading reading = read(cluster, input);
                // Most management clusters have none, so only a cluster that needs it misses it.
                if (!(reading instanceof Reading.Absent)) {
                  host.add(input.kind(), input.namespace(), reading);
                }
              }
              if (own.isEmpty()) {
                host.add(Kind.POD, "", read(cluster, Input.MANAGEMENT_PODS));
              }
            });
    host.doubtMissingPods();
    return host.build();
  }

  private void controlPlane(Host.Builder host, Cluster cluster, HostedCluster hosted) {
    for (Input input : OF_CONTROL_PLANE) {
      Reading reading =
          cluster
              .with(input, read(cluster, input))
              .doubtingEmptyControlPlane("the files hold no pods of namespace %s")
              .reading(input);
      host.add(input.kind(), hosted.controlPlaneNamespace(), reading);
    }
  }

  private Reading nodes(Cluster cluster) {
    return read(cluster, cluster.id().isHosted() ? Input.MANAGEMENT_NODES : Input.NODES);
  }

  private Reading read(Cluster cluster, Input input) {
    Supplier<Reading> reading = inputs.apply(cluster.id(), input);
    return reading == null ? lacking(input) : reading.get();
  }

  private static Reading lacking(Input input) {
    return new Reading.Absent("the files lack " + input.description());
  }
}
