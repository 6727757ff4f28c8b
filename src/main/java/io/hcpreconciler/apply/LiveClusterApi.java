package io.hcpreconciler.apply;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.Guest;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.source.live.PodLogs;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A cluster's real API servers. The guest's is opened when it is first needed. */
final class LiveClusterApi implements ClusterApi {
  /** Well within a Lease's duration, so that no write of ours lands after the Lease has expired. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final LiveSource source;
  private final ClusterId id;
  private final @Nullable LogKeeper keeper;
  private @Nullable ApiClient guest;

  LiveClusterApi(LiveSource source, ClusterId id, @Nullable LogKeeper keeper) {
    this.keeper = keeper;
    this.source = source;
    this.id = id;
  }

  @Override
  public ClusterId id() {
    return id;
  }

  @Override
  public Instant now() {
    return source.now(id);
  }

  @Override
  public boolean isHubLost() {
    return source.hasLost(id);
  }

  @Override
  public Cluster snapshot() {
    return source.reload(id);
  }

  @Override
  public Cluster snapshotWithoutLogs() {
    return source.reloadWithoutLogs(id);
  }

  @Override
  public List<String> keepLogs(ObjectRef ref) {
    if (keeper == null || !source.readsLogs()) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    String unsaved = "could not save the logs of " + ref.display() + ": ";
    try {
      Pod pod = new Pod(get(ref));
      PodLogs logs = source.logsOf(pod, client(ref.api()));
      if (!logs.text().isEmpty()) {
        notes.add(
            "saved the logs of " + ref.display() + " in " + keeper.keep(id, pod, logs.text()));
        logs.unread().forEach(each -> notes.add("could not save the log of " + each));
      } else if (!logs.unread().isEmpty()) {
        notes.add(unsaved + logs.unread().get(0));
      }
    } catch (Refused e) {
      notes.add(unsaved + e.reason());
    } catch (IOException e) {
      notes.add(unsaved + Failures.describe(e));
    }
    return notes;
  }

  @Override
  public Optional<Resource> find(ObjectRef object) throws Refused {
    ApiPath path = ApiPath.of(object.knownKind(), object.namespaceOrEmpty()).then(object.name());
    return read(object.api(), path, object.display()).map(json -> new Resource(object.api(), json));
  }

  @Override
  public List<Resource> list(Api api, Kind kind, String namespace, Map<String, String> labels)
      throws Refused {
    ApiPath path = ApiPath.of(kind, namespace);
    try {
      return client(api)
          .list(
              labels.isEmpty() ? path : path.with("labelSelector", Selector.of(labels).display()),
              Deadline.in(TIMEOUT),
              kind::trim)
          .stream()
          .map(json -> new Resource(api, json))
          .toList();
    } catch (ApiException e) {
      if (kind.isUnservedIf(e.status())) {
        return List.of();
      }
      throw new Refused("list " + kind.plural(), e);
    }
  }

  @Override
  public JsonNode send(Change.Write write, Resource guarded, boolean dryRun)
      throws ApiException, Refused {
    Object answer =
        client(guarded.api())
            .call(Action.of(write.step()).request(write, guarded, dryRun), Deadline.in(TIMEOUT));
    // Through text, so that its numbers equal those of an object that was read.
    return Json.mapper().readTree(Json.mapper().writeValueAsString(answer));
  }

  @Override
  public List<ClusterId> rivals() throws Refused {
    try {
      return source.rivals(id);
    } catch (ApiException e) {
      throw new Refused("tell whether another cluster shares " + id.controlPlaneNamespace(), e);
    }
  }

  @Override
  public Optional<Lease> findLease(String namespace, String name) throws Refused {
    ApiPath path =
        ApiPath.of(HasMetadata.getApiVersion(Lease.class), "leases", namespace).then(name);
    return read(Api.MANAGEMENT, path, "Lease " + namespace + "/" + name)
        .map(json -> Json.mapper().treeToValue(json, Lease.class));
  }

  @Override
  public Lease store(Lease lease) throws ApiException {
    return source
        .management(id)
        .call(
            client ->
                lease.getMetadata().getResourceVersion() == null
                    ? client.leases().resource(lease).create()
                    : client.leases().resource(lease).update(),
            Deadline.in(TIMEOUT));
  }

  @Override
  public void create(Api api, Event event) throws ApiException, Refused {
    client(api).call(client -> client.v1().events().resource(event).create(), Deadline.in(TIMEOUT));
  }

  @Override
  public void close() {
    if (guest != null) {
      guest.close();
    }
  }

  private Optional<ObjectNode> read(Api api, ApiPath path, String what) throws Refused {
    try {
      return client(api).get(path, Deadline.in(TIMEOUT));
    } catch (ApiException e) {
      throw new Refused("read " + what, e);
    }
  }

  private ApiClient client(Api api) throws Refused {
    if (api != Api.GUEST) {
      return source.management(id);
    }
    if (guest == null) {
      Guest opened = source.guest(id, new HostedCluster(get(id.hostedCluster())));
      if (opened instanceof Guest.Closed closed) {
        throw new Refused(Refusal.failed(closed.why().whyUnseen().orElseThrow()));
      }
      guest = ((Guest.Reachable) opened).client();
    }
    return guest;
  }
}
