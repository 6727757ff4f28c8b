package io.hcpreconciler.source.live;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Budget;
import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fills the snapshots of one management cluster and all that it hosts, or of one standalone
 * cluster.
 */
record ClusterLoader(
    Management management,
    Guests guests,
    LiveSettings settings,
    Thresholds thresholds,
    LogChoice logs,
    Clock clock) {
  /**
   * The objects' times are the cluster's, so our own clock must not age them. A guest has no say in
   * it.
   */
  Instant now() {
    return clock.instant().plus(management.client().skew());
  }

  /** The same, for one cluster. */
  ClusterLoader within(Budget budget) {
    Management ofOne = management.within(budget);
    return new ClusterLoader(ofOne, guests.on(ofOne), settings, thresholds, logs, clock);
  }

  /** Completes an outline from the inventory, with the shortcuts that are allowed. */
  Cluster load(Cluster outline) {
    Cluster cluster = new Cluster(outline.id(), outline.uid(), now(), outline.readings());
    Optional<HostedCluster> found = cluster.hostedCluster();
    if (!cluster.id().isHosted()) {
      return standalone(cluster, management::shared);
    } else if (found.isEmpty()) {
      return reload(outline); // it may have been created between the two lists
    }
    HostedCluster hosted = found.get();
    Cluster loaded = hosted(cluster, hosted, management::shared, settings.shortcuts());
    // A cluster that was deleted since the inventory looks broken, and is not.
    boolean troubled =
        loaded.has(Input.CONTROL_PLANE_PODS)
            || loaded.failure(loaded.readings().keySet()).isPresent();
    return troubled && !hosted.resource().isBeingDeleted() && hasGone(hosted)
        ? deleted(cluster, hosted)
        : loaded;
  }

  /** Reads everything again, whole, and trusts nothing from earlier in the run. */
  Cluster reload(Cluster outline) {
    ClusterId id = outline.id();
    if (!id.isHosted()) {
      Cluster cluster = standalone(new Cluster(id, "", now(), Map.of()), management::read);
      String uid = cluster.infrastructure().map(each -> each.resource().uid()).orElse("");
      return new Cluster(id, uid, cluster.now(), cluster.readings());
    }
    String namespace = id.hostedCluster().namespaceOrEmpty();
    String name = id.hostedCluster().name();
    Cluster cluster;
    try {
      Lister lister = management.lister();
      cluster =
          ClusterDiscovery.outline(
              id,
              lister.get(Kind.HOSTED_CLUSTER, namespace, name, management.deadline()).stream()
                  .toList(),
              lister.list(Kind.NODE_POOL, namespace, management.deadline()).stream()
                  .filter(pool -> new NodePool(pool).clusterName().equals(name))
                  .toList(),
              now());
    } catch (ApiException e) {
      Reading failed = management.failed("the HostedCluster and its NodePools", e);
      return new Cluster(id, outline.uid(), now(), Map.of())
          .fill(List.of(Input.values()), input -> failed);
    }
    return cluster
        .hostedCluster()
        .map(hosted -> hosted(cluster, hosted, management::read, false))
        .or(() -> outline.hostedCluster().map(was -> deleted(outline, was)))
        .orElse(cluster);
  }

  /** Adds the logs that can explain its trouble, if it has any. They never make it incomplete. */
  Cluster withLogs(Cluster cluster) {
    if (!logs.isOn()
        || cluster.isLeavingWithin(thresholds.installGrace())
        || !logs.seesTrouble(cluster)) {
      return cluster;
    }
    // The choice of logs goes by the control plane's pods, and so does a restart that they call
    // for.
    Cluster whole =
        cluster.reading(Input.CONTROL_PLANE_PODS) instanceof Reading.Skipped
            ? controlPlane(cluster, cluster.hostedCluster().orElseThrow(), false)
            : cluster;
    try (LogReads reads = new LogReads(whole, management, guests, settings)) {
      return logs.read(whole, reads);
    }
  }

  private Cluster hosted(
      Cluster outline, HostedCluster hosted, Function<Input, Reading> shared, boolean shortcut) {
    if (outline.isLeavingWithin(thresholds.installGrace())) {
      return outline;
    }
    Cluster cluster =
        controlPlane(outline.fill(wanted(Input.Place.MANAGEMENT), shared), hosted, shortcut);
    // A guest that is being deleted is not expected to answer.
    List<Input> inGuest =
        hosted.resource().isBeingDeleted() ? List.of() : wanted(Input.Place.CLUSTER);
    return guests
        .read(cluster, hosted, inGuest, shortcut)
        .fill(
            settings.inputs().stream().filter(Input::followsGuest).sorted().toList(),
            input ->
                input.place() == Input.Place.MANAGEMENT
                    ? shared.apply(input)
                    : management.read(
                        input,
                        input.namespaceFor(
                            hosted.resource().json(), hosted.controlPlaneNamespace())));
  }

  private Cluster controlPlane(Cluster cluster, HostedCluster hosted, boolean shortcut) {
    List<Input> inputs = wanted(Input.Place.CONTROL_PLANE);
    if (inputs.isEmpty()) {
      return cluster;
    }
    Set<Input> healthy = EnumSet.noneOf(Input.class);
    try {
      if (shortcut && cluster.has(Input.MANAGEMENT_NODES)) {
        healthy.addAll(
            new HealthyShortcut(management, hosted, thresholds.stuckAfter(), logs)
                .vouchesFor(cluster));
      }
    } catch (ApiException e) {
      // A server without Tables may still list. One that is silent would only be waited for twice.
      if (e.failure() != ApiException.Failure.REFUSED
          && e.failure() != ApiException.Failure.UNUSABLE) {
        Reading failed = management.failed("the control plane", e);
        return cluster.fill(inputs, input -> failed);
      }
    }
    Function<Input, Reading> read =
        input ->
            healthy.contains(input)
                ? new Reading.Skipped()
                : management.read(input, hosted.controlPlaneNamespace());
    Reading pods = read.apply(Input.CONTROL_PLANE_PODS);
    return cluster
        .fill(
            inputs,
            input ->
                input == Input.CONTROL_PLANE_PODS || pods.failure().isPresent()
                    ? pods
                    : read.apply(input))
        .doubtingEmptyControlPlane("namespace %s has no pods");
  }

  /** {@code shared} gives the nodes, which the clusters that it hosts want too. */
  private Cluster standalone(Cluster outline, Function<Input, Reading> shared) {
    BiFunction<Input, Cluster, Reading> read =
        (input, soFar) ->
            switch (input) {
              case NODES -> shared.apply(Input.MANAGEMENT_NODES);
              case DNS_ANSWERS ->
                  new DnsLookups(management.lister(), management.deadline()).read(soFar);
              default -> management.read(input, "", () -> Lister.draining(soFar));
            };
    // These two say which cluster it is, whatever the rules.
    Set<Input> inputs = EnumSet.of(Input.INFRASTRUCTURE, Input.CLUSTER_VERSION);
    inputs.addAll(wanted(Input.Place.CLUSTER));
    inputs.addAll(wanted(Input.Place.STANDALONE));
    return outline.fill(
        inputs,
        read.andThen(
            reading ->
                reading instanceof Reading.Seen seen
                    ? new Reading.Seen(
                        seen.resources().stream().map(resource -> resource.on(Api.SELF)).toList())
                    : reading));
  }

  private List<Input> wanted(Input.Place place) {
    return Input.in(place).stream()
        .filter(input -> settings.inputs().contains(input) && !input.followsGuest())
        .toList();
  }

  private boolean hasGone(HostedCluster hosted) {
    Resource was = hosted.resource();
    try {
      return management
          .lister()
          .get(Kind.HOSTED_CLUSTER, was.namespace(), was.name(), management.deadline())
          .map(now -> now.isBeingDeleted() || !now.uid().equals(was.uid()))
          .orElse(true);
    } catch (ApiException e) {
      return false; // then what was read stands
    }
  }

  private static Cluster deleted(Cluster cluster, HostedCluster hosted) {
    ObjectNode json = (ObjectNode) hosted.resource().json().deepCopy();
    json.withObjectProperty("metadata").put("deletionTimestamp", cluster.now().toString());
    return cluster.replace(hosted.resource().with(json));
  }
}
