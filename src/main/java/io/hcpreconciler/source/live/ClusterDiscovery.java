package io.hcpreconciler.source.live;

import com.google.common.primitives.Longs;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.EtcdRevision;
import io.hcpreconciler.snapshot.HubIdentity;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.RunFailure;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Lists the clusters that one API server knows: those it hosts, and itself. */
final class ClusterDiscovery {
  private ClusterDiscovery() {}

  /**
   * What a hub has answered. The ids have the address that was used.
   *
   * @param everywhere with a namespace: the hosted clusters of all, where the role may list that
   * @param revised the list that the revision is of
   */
  record Listing(
      List<Cluster> outlines,
      Optional<List<ClusterId>> everywhere,
      HubIdentity identity,
      EtcdRevision revision,
      ApiPath revised) {}

  static Listing take(Management management, String namespace, InstantSource serverTime) {
    String server = management.client().server();
    List<JsonNode> heads = new ArrayList<>();
    Optional<List<Resource>> hostedClusters =
        list(management, Kind.HOSTED_CLUSTER, namespace, heads::add);
    Instant now = serverTime.instant(); // known only once it has answered
    List<Cluster> outlines = new ArrayList<>();
    if (hostedClusters.isPresent()) {
      Map<ClusterId, List<Resource>> pools =
          list(management, Kind.NODE_POOL, namespace, head -> {}).orElse(List.of()).stream()
              .collect(
                  Collectors.groupingBy(
                      pool ->
                          ClusterId.hosted(
                              pool.namespace(), new NodePool(pool).clusterName(), server),
                      TreeMap::new,
                      Collectors.toList()));
      for (Resource hosted : hostedClusters.get()) {
        ClusterId id = ClusterId.hosted(hosted.namespace(), hosted.name(), server);
        outlines.add(
            outline(
                id, List.of(hosted), Objects.requireNonNullElse(pools.remove(id), List.of()), now));
      }
      pools.forEach((id, orphans) -> outlines.add(outline(id, List.of(), orphans, now)));
    }
    if (namespace.isEmpty()) {
      Optional<Cluster> itself = itself(management, now, heads::add);
      if (itself.isEmpty() && hostedClusters.isEmpty()) {
        throw new BadInput(
            server + " serves neither HyperShift nor OpenShift; is this the right context?");
      }
      itself.ifPresent(outlines::add);
    } else if (hostedClusters.isEmpty()) {
      throw new BadInput(
          server
              + " does not serve HyperShift, so no namespace has clusters; leave out --namespace");
    }
    return new Listing(
        outlines,
        namespace.isEmpty() ? Optional.empty() : everywhere(management),
        identity(management, outlines, hostedClusters.orElse(List.of())),
        revision(heads.get(0), now),
        ApiPath.of(
            hostedClusters.isPresent() ? Kind.HOSTED_CLUSTER : Kind.INFRASTRUCTURE, namespace));
  }

  /** From one more request, for at most one object. */
  static EtcdRevision revisionNow(
      Management management, Listing listing, InstantSource serverTime) {
    try {
      return revision(
          management
              .client()
              .get(listing.revised().with("limit", "1"), management.deadline())
              .orElseGet(Json::object),
          serverTime.instant());
    } catch (ApiException e) {
      throw new RunFailure(
          "cannot tell which hub " + management.client().server() + " is: " + e.getMessage(), e);
    }
  }

  private static EtcdRevision revision(JsonNode list, Instant at) {
    return new EtcdRevision(
        Objects.requireNonNullElse(
            Longs.tryParse(Json.text(list, "/metadata/resourceVersion")), 0L),
        at.truncatedTo(ChronoUnit.SECONDS));
  }

  private static HubIdentity identity(
      Management management, List<Cluster> outlines, List<Resource> hosted) {
    Map<String, Resource> oldest = new TreeMap<>();
    BinaryOperator<Resource> older =
        BinaryOperator.minBy(Comparator.comparing(each -> each.created().orElse(Instant.MAX)));
    hosted.forEach(each -> oldest.merge(each.namespace(), each, older));
    return new HubIdentity(
        uidOfKubeSystem(management),
        outlines.stream()
            .filter(each -> !each.id().isHosted())
            .map(Cluster::uid)
            .findFirst()
            .orElse(""),
        oldest.values().stream().map(Resource::uid).filter(uid -> !uid.isEmpty()).toList());
  }

  private static String uidOfKubeSystem(Management management) {
    try {
      return management
          .client()
          .get(ApiPath.KUBE_SYSTEM, management.deadline())
          .map(json -> Json.text(json, "/metadata/uid"))
          .orElse("");
    } catch (ApiException e) {
      return ""; // a role for one namespace may not read it, and the other UIDs then serve
    }
  }

  /** The hosted clusters of every namespace. Empty if the role may not list them so. */
  private static Optional<List<ClusterId>> everywhere(Management management) {
    String server = management.client().server();
    try {
      return Optional.of(
          management.lister().list(Kind.HOSTED_CLUSTER, "", management.deadline()).stream()
              .map(hosted -> ClusterId.hosted(hosted.namespace(), hosted.name(), server))
              .toList());
    } catch (ApiException e) {
      if (e.status() == 403) {
        return Optional.empty();
      }
      throw new RunFailure("cannot list hostedclusters on " + server + ": " + e.getMessage(), e);
    }
  }

  static Cluster outline(ClusterId id, List<Resource> hosted, List<Resource> pools, Instant now) {
    return new Cluster(
        id,
        hosted.isEmpty() ? "" : hosted.get(0).uid(),
        now,
        Map.of(
            Input.HOSTED_CLUSTER,
            new Reading.Seen(hosted),
            Input.NODE_POOLS,
            new Reading.Seen(pools)));
  }

  /** Empty on plain Kubernetes, where there is nothing for our rules to judge. */
  private static Optional<Cluster> itself(
      Management management, Instant now, Consumer<JsonNode> heads) {
    return list(management, Kind.INFRASTRUCTURE, "", heads)
        .map(
            found -> {
              Optional<Resource> infrastructure = found.stream().findFirst();
              String name =
                  infrastructure
                      .map(resource -> Json.text(resource.json(), "/status/infrastructureName"))
                      .orElse("");
              return new Cluster(
                  ClusterId.standalone(name, management.client().server()),
                  infrastructure.map(Resource::uid).orElse(""),
                  now,
                  Map.of());
            });
  }

  /** Empty if the server does not serve the kind. */
  private static Optional<List<Resource>> list(
      Management management, Kind kind, String namespace, Consumer<JsonNode> heads) {
    String server = management.client().server();
    try {
      return Optional.of(management.lister().list(kind, namespace, management.deadline(), heads));
    } catch (ApiException e) {
      if (e.status() == 404) {
        return Optional.empty();
      } else if (e.status() == 401) {
        throw new BadInput(
            server + " rejected our credentials, which may have expired; log in again", e);
      } else if (e.status() == 403) {
        throw new BadInput(
            "cannot list " + kind.plural() + " on " + server + ": " + e.getMessage(), e);
      } else if (e.failure() == ApiException.Failure.UNTRUSTED) {
        throw new BadInput("cannot trust " + server + ": " + e.getMessage(), e);
      }
      throw new RunFailure(
          (e.failure() == ApiException.Failure.UNREACHABLE
                  ? "cannot reach "
                  : "cannot list " + kind.plural() + " on ")
              + server
              + ": "
              + e.getMessage(),
          e);
    }
  }
}
