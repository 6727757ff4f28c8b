package io.hcpreconciler.source;

import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Destination;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Where clusters come from. Safe for concurrent loads once the inventory is taken. */
public interface Source extends AutoCloseable {
  /** Equal for two runs only if the second may resume the first. */
  String identity();

  /**
   * Every cluster that the source holds. Taken once; later calls add only the hubs that were lost
   * since.
   */
  Inventory inventory();

  /**
   * What the fleet rules compare: the inventory, and by name the clusters that a namespace keeps
   * out of it.
   *
   * @param troubled those that are worth further requests, where one list cannot tell
   */
  default List<Cluster> fleet(Collection<ClusterId> troubled) {
    return inventory().outlines();
  }

  /**
   * Gives the clusters of the inventory the ids that the state has for them. Call it before any is
   * loaded.
   */
  default void recognize(HubMemory memory) {}

  /** The hubs that it is logged in to, read or not. */
  default List<ReportedHub> hubs() {
    return List.of();
  }

  /** Whether nothing was left out of the inventory. */
  default boolean holdsWholeFleet() {
    return false;
  }

  /** Drops all that was read, the inventory too, so that the next reads see the present. */
  default void forget() {}

  /** What cannot be read is a {@link Reading} in the snapshot, unless it dooms the whole run. */
  Cluster load(ClusterId id);

  /** As {@link #load}, but with no shortcut, and as it is now where that can differ. */
  default Cluster reload(ClusterId id) {
    return load(id);
  }

  /** Loads it, and counts its memory as taken until the work is done. */
  default <T> T use(ClusterId id, Function<Cluster, T> work) {
    return work.apply(load(id));
  }

  /** As {@link #use}, for a look that is repeated: it may leave the logs out. */
  default <T> T poll(ClusterId id, Function<Cluster, T> work) {
    return use(id, work);
  }

  /** Says which are about to be loaded, so that what many need can be read once. */
  default void expect(Collection<ClusterId> clusters) {}

  /** Each management cluster as a whole, for a simulation. */
  List<Host> hosts();

  /**
   * The management cluster with these of its inputs, whether or not a plan would read them.
   *
   * @throws BadInput if the source has several
   */
  Destination destination(List<Input> inputs);

  @Override
  default void close() {}
}
