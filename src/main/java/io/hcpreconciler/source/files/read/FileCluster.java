package io.hcpreconciler.source.files.read;

import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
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
    Hub hub,
    String folder,
    String uid,
    Optional<Instant> now,
    Map<Input, Supplier<Reading>> inputs,
    BiFunction<Cluster, LogChoice, Cluster> withLogs) {

  /** On this hub, unless it names its own. */
  public FileCluster orOn(Hub given) {
    return hub.equals(Hub.UNNAMED)
        ? new FileCluster(id, given, folder, uid, now, inputs, withLogs)
        : this;
  }

  /** With only what lies beside the HostedCluster. */
  public Cluster sketch(ClusterId unique, Instant time) {
    return cluster(unique, time, input -> input.place() == Input.Place.SPEC);
  }

  public Cluster load(ClusterId unique, Instant time, LogChoice choice, boolean withChanges) {
    Cluster cluster =
        cluster(unique, time, input -> withChanges || !input.isOnRequest())
            .doubtingEmptyControlPlane("the files hold no pods of namespace %s");
    return choice.isOn() ? withLogs.apply(cluster, choice) : cluster;
  }

  private Cluster cluster(ClusterId unique, Instant time, Predicate<Input> wanted) {
    return new Cluster(unique, uid, time, Map.of())
        .on(hub)
        .fill(
            inputs.keySet().stream().filter(wanted).sorted().toList(),
            input -> Objects.requireNonNull(inputs.get(input)).get());
  }
}
