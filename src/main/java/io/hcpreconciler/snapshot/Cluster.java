package io.hcpreconciler.snapshot;

import com.google.common.collect.Maps;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Infrastructure;
import io.hcpreconciler.objects.Log;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.ReleaseHistory;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Interruption;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot of one cluster: all that the rules may know about it.
 *
 * @param uid the HostedCluster's UID, or that of a standalone cluster's Infrastructure; "" if
 *     unknown
 * @param now the time that the rules judge by
 * @param visible the inputs that may be asked for
 * @param logs those that were chosen for it. They are no input, since any of them may be missing.
 */
public record Cluster(
    ClusterId id,
    Hub hub,
    String uid,
    Instant now,
    Map<Input, Reading> readings,
    Set<Input> visible,
    List<Log> logs) {
  private static final Set<Input> ALL = Collections.unmodifiableSet(EnumSet.allOf(Input.class));

  public Cluster {
    readings = Maps.immutableEnumMap(readings);
  }

  public Cluster(ClusterId id, String uid, Instant now, Map<Input, Reading> readings) {
    this(id, Hub.UNNAMED, uid, now, readings, ALL, List.of());
  }

  /** What a rule is given. Asking for an input that it has not declared is a bug. */
  public Cluster showing(Set<Input> declared) {
    return new Cluster(id, hub, uid, now, readings, declared, logs);
  }

  public Reading reading(Input input) {
    Reading reading = known(input);
    return reading != null ? reading : new Reading.Absent("the input lacks " + input.description());
  }

  private @Nullable Reading known(Input input) {
    Interruption.check();
    if (!visible.contains(input)) {
      throw new IllegalStateException(input + " is not among the declared inputs");
    }
    return readings.get(input);
  }

  /** Why the first of these inputs that should have been readable was not. */
  public Optional<String> failure(Collection<Input> inputs) {
    Input first = null;
    for (Input input : inputs) {
      if (known(input) instanceof Reading.Failed && (first == null || input.compareTo(first) < 0)) {
        first = input;
      }
    }
    return first == null ? Optional.empty() : reading(first).failure();
  }

  public boolean has(Input input) {
    return known(input) instanceof Reading.Seen;
  }

  /** An input that the caller knows was seen. Anything else is a bug, never an empty list. */
  public List<Resource> all(Input input) {
    if (reading(input) instanceof Reading.Seen seen) {
      return seen.resources();
    }
    throw new IllegalStateException(input + " was not seen in " + id.name());
  }

  public <T> List<T> all(Input input, Function<Resource, T> view) {
    return all(input).stream().map(view).toList();
  }

  /**
   * An input that a rule can do without. If its read failed, the engine withholds the rule's steps.
   */
  public List<Resource> ifSeen(Input input) {
    return has(input) ? all(input) : List.of();
  }

  public Optional<HostedCluster> hostedCluster() {
    return ifSeen(Input.HOSTED_CLUSTER).stream().findFirst().map(HostedCluster::new);
  }

  /**
   * Stands for a hosted cluster's management cluster: its API server, or the folder that it was
   * dumped to. It is "" for a manifest, which does not say where it is bound.
   */
  public String site() {
    if (id.management() != null) {
      return id.management();
    }
    return hostedCluster()
        .filter(HostedCluster::exists)
        .map(hosted -> hosted.resource().origin())
        .map(origin -> origin.start().file())
        .map(
            file ->
                "./" + file.replaceFirst("(namespaces/[^/]+/[^/]+/(hostedclusters/)?)?[^/]*$", ""))
        .orElse("");
  }

  /** The names of those with a HostedCluster that maps to this one's control-plane namespace. */
  public List<String> rivalsAmong(List<Cluster> others) {
    return others.stream()
        .filter(other -> id.clashesWith(other.id) && other.hostedCluster().isPresent())
        .map(other -> other.id.name())
        .distinct()
        .toList();
  }

  /** Whether it is a hosted cluster on that platform. */
  public boolean isOn(Platform platform) {
    return hostedCluster().filter(hosted -> hosted.platform() == platform).isPresent();
  }

  /** The HostedCluster's, or else the ClusterVersion's. */
  public ReleaseHistory history() {
    return hostedCluster()
        .map(HostedCluster::history)
        .orElseGet(
            () ->
                new ReleaseHistory(
                    ifSeen(Input.CLUSTER_VERSION).stream()
                        .flatMap(version -> Json.list(version.json(), "/status/history").stream())
                        .toList()));
  }

  /**
   * When the install or upgrade began that is under way. The history gets its entry only once the
   * guest's version operator has begun, which is after the API servers.
   */
  public Optional<Instant> changingSince() {
    Optional<HostedCluster> hosted = hostedCluster();
    return history()
        .unfinishedSince()
        .or(
            () ->
                hosted
                    .filter(each -> !each.isInstalled())
                    .flatMap(each -> each.resource().created()))
        .or(
            () ->
                hosted
                    .flatMap(each -> each.resource().condition("Progressing"))
                    .filter(Condition::isTrue)
                    .flatMap(Condition::since));
  }

  public Optional<Instant> deletingSince() {
    return hostedCluster()
        .map(HostedCluster::resource)
        .filter(Resource::isBeingDeleted)
        .map(hosted -> hosted.deletedAt().orElse(now));
  }

  /** Whether it is being deleted, and has not been for longer than this. */
  public boolean isLeavingWithin(Duration grace) {
    return deletingSince().filter(since -> now.isBefore(since.plus(grace))).isPresent();
  }

  /** Whether something began at least that long ago. What has no time has not. */
  public boolean hasLasted(Optional<Instant> since, Duration length) {
    return since.filter(start -> !now.isBefore(start.plus(length))).isPresent();
  }

  /** Without those being deleted. */
  public List<NodePool> nodePools() {
    return ifSeen(Input.NODE_POOLS).stream()
        .filter(pool -> !pool.isBeingDeleted())
        .map(NodePool::new)
        .toList();
  }

  public Optional<Infrastructure> infrastructure() {
    return ifSeen(Input.INFRASTRUCTURE).stream().findFirst().map(Infrastructure::new);
  }

  /** The newest warning about an object of the control plane, as a line of evidence. */
  public Optional<String> latestWarning(Resource about) {
    return Event.latestWarning(ifSeen(Input.CONTROL_PLANE_EVENTS), about);
  }

  public Optional<Resource> find(ObjectRef ref) {
    return visible.stream()
        .filter(input -> input.kind().is(ref))
        .flatMap(input -> ifSeen(input).stream())
        .filter(resource -> resource.ref().equals(ref))
        .findFirst();
  }

  /** Adds these inputs in order, each only if what is known by then makes it worth reading. */
  public Cluster fill(Collection<Input> inputs, Function<Input, Reading> read) {
    return fill(inputs, (input, soFar) -> read.apply(input));
  }

  public Cluster fill(Collection<Input> inputs, BiFunction<Input, Cluster, Reading> read) {
    Cluster filled = this;
    for (Input input : inputs) {
      filled =
          filled.with(
              input,
              input.isWorthReading(filled) ? read.apply(input, filled) : new Reading.Skipped());
    }
    return filled;
  }

  /**
   * An installed control plane has pods, so a list without any is not to be believed.
   *
   * @param lack says so of the namespace {@code %s}
   */
  public Cluster doubtingEmptyControlPlane(String lack) {
    return hostedCluster()
        .filter(
            hosted ->
                hosted.isInstalled()
                    && !hosted.resource().isBeingDeleted()
                    && reading(Input.CONTROL_PLANE_PODS).equals(new Reading.Seen(List.of())))
        .map(
            hosted ->
                "the cluster is installed, but "
                    + lack.replace("%s", hosted.controlPlaneNamespace()))
        .map(why -> with(Input.CONTROL_PLANE_PODS, new Reading.Failed(why)))
        .orElse(this);
  }

  public Cluster with(Input input, Reading reading) {
    Map<Input, Reading> changed = new EnumMap<>(Input.class);
    changed.putAll(readings);
    changed.put(input, reading);
    return new Cluster(id, hub, uid, now, changed, visible, logs);
  }

  public Cluster on(Hub found) {
    return new Cluster(id, found, uid, now, readings, visible, logs);
  }

  public Cluster withLogs(List<Log> tails) {
    return new Cluster(id, hub, uid, now, readings, visible, List.copyOf(tails));
  }

  public Cluster with(Input input, List<Resource> resources) {
    return with(input, new Reading.Seen(resources));
  }

  /** A copy in which the object with the same reference is replaced. */
  public Cluster replace(Resource changed) {
    Cluster copy = this;
    for (Input input : visible) {
      if (has(input) && input.kind().is(changed.ref())) {
        copy =
            copy.with(
                input,
                all(input, resource -> resource.ref().equals(changed.ref()) ? changed : resource));
      }
    }
    return copy;
  }
}
