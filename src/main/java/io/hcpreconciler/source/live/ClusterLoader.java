package io.hcpreconciler.source.live;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.Json;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** One management cluster with all that it hosts, or one standalone cluster. */
record ClusterLoader(
    Management management,
    Guests guests,
    LiveSettings settings,
    Thresholds thresholds,
    Clock clock) {
  /** Completes an outline from the inventory, with the shortcuts that are allowed. */
  Cluster load(Cluster outline) {
    Cluster cluster = new Cluster(outline.id(), outline.uid(), clock.instant(), outline.readings());
    Optional<HostedCluster> found = cluster.hostedCluster();
    if (!cluster.id().isHosted()) {
      return itself(
          cluster,
          input ->
              input == Input.NODES
                  ? management.shared(Input.MANAGEMENT_NODES)
                  : management.read(input, ""));
    } else if (found.isEmpty()) {
      return reload(outline); // it may have been created between the two lists
    } else if (found.get().resource().isBeingDeleted()) {
      return cluster;
    }
    HostedCluster hosted = found.get();
    Optional<Map<Input, Reading>> healthy =
        settings.shortcuts()
            ? new ControlPlaneReader(management, hosted)
                .screened(management.shared(Input.MANAGEMENT_NODES), thresholds.stuckAfter())
            : Optional.empty();
    Cluster loaded =
        complete(
            cluster,
            hosted,
            management::shared,
            healthy.orElseGet(() -> new ControlPlaneReader(management, hosted).whole()));
    // A cluster that was deleted since the inventory looks broken, and is not.
    boolean troubled =
        healthy.isEmpty()
            || loaded.readings().values().stream().anyMatch(Reading.Failed.class::isInstance);
    return troubled && hasGone(hosted) ? deleted(cluster, hosted) : loaded;
  }

  /** Reads everything again, whole, and trusts nothing from earlier in the run. */
  Cluster reload(Cluster outline) {
    ClusterId id = outline.id();
    if (!id.isHosted()) {
      Cluster cluster =
          itself(
              new Cluster(id, "", clock.instant(), Map.of()), input -> management.read(input, ""));
      String uid =
          cluster.ifSeen(Input.INFRASTRUCTURE).stream().findFirst().map(Resource::uid).orElse("");
      return new Cluster(id, uid, cluster.now(), cluster.readings());
    }
    String namespace = id.name().substring(0, id.name().indexOf('/'));
    String name = id.name().substring(namespace.length() + 1);
    Cluster cluster;
    try {
      List<Resource> hosted =
          management
              .lister()
              .get(Kind.HOSTED_CLUSTER, namespace, name, management.deadline())
              .stream()
              .toList();
      List<Resource> pools =
          management
              .lister()
              .list(Kind.NODE_POOL, ApiPath.of(Kind.NODE_POOL, namespace), management.deadline())
              .stream()
              .filter(pool -> Json.text(pool.json(), "/spec/clusterName").equals(name))
              .toList();
      cluster = ClusterDiscovery.outline(id, hosted, pools, clock.instant());
    } catch (ApiException e) {
      Reading failed = management.failed("the HostedCluster and its NodePools", e);
      return new Cluster(
          id,
          outline.uid(),
          clock.instant(),
          Arrays.stream(Input.values()).collect(Collectors.toMap(input -> input, input -> failed)));
    }
    return cluster
        .hostedCluster()
        .map(
            hosted ->
                hosted.resource().isBeingDeleted()
                    ? cluster
                    : complete(
                        cluster,
                        hosted,
                        input -> management.read(input, ""),
                        new ControlPlaneReader(management, hosted).whole()))
        .orElseGet(() -> outline.hostedCluster().map(was -> deleted(outline, was)).orElse(cluster));
  }

  private Cluster complete(
      Cluster cluster,
      HostedCluster hosted,
      Function<Input, Reading> shared,
      Map<Input, Reading> controlPlane) {
    Map<Input, Reading> readings = new HashMap<>(cluster.readings());
    Input.in(Input.Place.MANAGEMENT).forEach(input -> readings.put(input, shared.apply(input)));
    readings.putAll(controlPlane);
    return guests.read(new Cluster(cluster.id(), cluster.uid(), cluster.now(), readings), hosted);
  }

  private static Cluster itself(Cluster outline, Function<Input, Reading> read) {
    Function<Input, Reading> asSelf =
        read.andThen(
            reading ->
                reading instanceof Reading.Seen seen
                    ? new Reading.Seen(
                        seen.resources().stream().map(resource -> resource.on(Api.SELF)).toList())
                    : reading);
    Cluster cluster = Guests.withAll(outline, asSelf);
    for (Input input : Input.in(Input.Place.STANDALONE)) {
      cluster = cluster.with(input, asSelf.apply(input));
    }
    return cluster;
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
