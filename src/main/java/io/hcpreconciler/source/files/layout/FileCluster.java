package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A cluster that the files hold, with the way to each of its inputs.
 *
 * @param folder where it was found, for telling it from another of the same name
 * @param now the files' own idea of the time, if they have one
 */
public record FileCluster(
    ClusterId id,
    String folder,
    String uid,
    Optional<Instant> now,
    Map<Input, Supplier<Reading>> inputs) {

  /** With only what lies beside the HostedCluster. */
  public Cluster sketch(ClusterId unique, Instant time) {
    return cluster(unique, time, input -> input.place() == Input.Place.SPEC);
  }

  public Cluster load(ClusterId unique, Instant time) {
    Cluster cluster = doubtControlPlane(cluster(unique, time, input -> input != Input.PODS));
    Supplier<Reading> pods = inputs.get(Input.PODS);
    return pods != null && cluster.hasUnscheduledRouter()
        ? cluster.with(Input.PODS, pods.get())
        : cluster;
  }

  /** An installed control plane has pods, so a dump of its namespace without any is not whole. */
  private static Cluster doubtControlPlane(Cluster cluster) {
    return cluster
        .hostedCluster()
        .filter(
            hosted ->
                hosted.isInstalled()
                    && cluster
                        .reading(Input.CONTROL_PLANE_PODS)
                        .equals(new Reading.Seen(List.of())))
        .map(
            hosted ->
                cluster.with(
                    Input.CONTROL_PLANE_PODS,
                    new Reading.Failed(
                        "the cluster is installed, but the files hold no pods of namespace "
                            + hosted.controlPlaneNamespace())))
        .orElse(cluster);
  }

  private Cluster cluster(ClusterId unique, Instant time, Predicate<Input> wanted) {
    Map<Input, Reading> readings = new EnumMap<>(Input.class);
    inputs.forEach(
        (input, reading) -> {
          if (wanted.test(input)) {
            readings.put(input, reading.get());
          }
        });
    return new Cluster(unique, uid, time, readings);
  }
}
