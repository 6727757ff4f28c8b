package io.hcpreconciler.finding;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A cluster, or a context, that {@code --wait} has waited for in vain. */
public record NotBack(String cluster, String reason) {
  /** What {@link #of} judges by, whatever rules the run has. */
  public static final Set<Input> INPUTS =
      Set.of(
          Input.CONTROL_PLANE_PODS,
          Input.CONTROL_PLANE_DEPLOYMENTS,
          Input.CONTROL_PLANE_STATEFUL_SETS,
          Input.NODES,
          Input.CONNECTION);

  public NotBack {
    reason = SafeText.withoutCredentials(reason);
  }

  /**
   * Empty if its control plane is Ready and its guest answers, or if it is not expected to. No
   * threshold or waiver counts here.
   */
  public static Optional<NotBack> of(Cluster cluster, boolean readsGuests) {
    if (cluster.deletingSince().isPresent()
        || cluster.hostedCluster().filter(HostedCluster::wasEverAvailable).isEmpty()) {
      return cluster
          .reading(Input.HOSTED_CLUSTER)
          .failure()
          .map(why -> new NotBack(cluster.id().name(), why));
    }
    return cluster
        .failure(
            List.of(
                Input.CONTROL_PLANE_PODS,
                Input.CONTROL_PLANE_DEPLOYMENTS,
                Input.CONTROL_PLANE_STATEFUL_SETS))
        .or(() -> unready(cluster))
        .or(() -> cluster.reading(Input.NODES).whyUnseen().filter(why -> readsGuests))
        .map(why -> new NotBack(cluster.id().name(), why));
  }

  public String display() {
    return cluster + ": " + reason;
  }

  /** Workloads that were skipped have shown the same in their Tables. */
  private static Optional<String> unready(Cluster cluster) {
    List<String> names =
        Stream.of(Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_DEPLOYMENTS)
            .flatMap(input -> cluster.ifSeen(input).stream())
            .map(Workload::new)
            .filter(workload -> !workload.isReady())
            .map(Workload::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(Words.list(names) + (names.size() == 1 ? " is" : " are") + " not Ready");
  }
}
