package io.hcpreconciler.apply;

import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.HostedCluster;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.ObjectRef;
import io.hcpreconciler.model.Reading;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.source.Trim;
import io.hcpreconciler.source.live.Guest;
import io.hcpreconciler.source.live.LiveSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The API servers of one cluster, for reads that are newer and narrower than a snapshot. */
final class ClusterApi implements AutoCloseable {
  static final String FIELD_MANAGER = "hcp-reconciler";

  /** Well within a Lease's duration, so that no write of ours lands after the Lease has expired. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final LiveSource source;
  private final ClusterId id;
  private @Nullable ApiClient guest;

  ClusterApi(LiveSource source, ClusterId id) {
    this.source = source;
    this.id = id;
  }

  static Kind kindOf(ObjectRef object) {
    return Kind.of(object.apiVersion(), object.kind()).orElseThrow();
  }

  static ApiPath pathOf(ObjectRef object) {
    return ApiPath.of(kindOf(object), namespaceOf(object)).then(object.name());
  }

  static String namespaceOf(ObjectRef object) {
    return Objects.requireNonNullElse(object.namespace(), "");
  }

  ClusterId id() {
    return id;
  }

  /** The whole object, with the managed fields that a snapshot drops. */
  Optional<Resource> find(ObjectRef object) throws Setback {
    return find(object.api(), pathOf(object), object.display());
  }

  Optional<Resource> find(Api api, ApiPath path, String what) throws Setback {
    try {
      return client(api).get(path, Deadline.in(TIMEOUT)).map(json -> new Resource(api, json));
    } catch (ApiException e) {
      throw new Setback("read " + what, e);
    }
  }

  Resource get(ObjectRef object) throws Setback {
    return find(object)
        .orElseThrow(() -> new Setback(Refusal.stale(object.display() + " is gone")));
  }

  List<Resource> list(Api api, Kind kind, String namespace, Map<String, String> labels)
      throws Setback {
    ApiPath path = ApiPath.of(kind, namespace);
    String selector =
        labels.entrySet().stream()
            .map(label -> label.getKey() + "=" + label.getValue())
            .collect(Collectors.joining(","));
    try {
      return client(api)
          .list(
              selector.isEmpty() ? path : path.with("labelSelector", selector),
              Deadline.in(TIMEOUT),
              item -> Trim.trim(kind, item))
          .stream()
          .map(json -> new Resource(api, json))
          .toList();
    } catch (ApiException e) {
      throw new Setback("list " + kind.plural(), e);
    }
  }

  /** Sends once. A {@link Setback} means that nothing was sent. */
  ObjectNode send(Api api, String method, ApiPath path, JsonNode body)
      throws ApiException, Setback {
    String type = method.equals("PATCH") ? "application/json-patch+json" : "application/json";
    return client(api)
        .write(method, path.with("fieldManager", FIELD_MANAGER), type, body, Deadline.in(TIMEOUT));
  }

  @Override
  public void close() {
    if (guest != null) {
      guest.close();
    }
  }

  private ApiClient client(Api api) throws Setback {
    if (api != Api.GUEST) {
      return source.management(id);
    }
    if (guest == null) {
      Guest door = source.guest(id, new HostedCluster(get(hostedCluster(id))));
      if (door instanceof Guest.Closed closed) {
        String why =
            closed.why() instanceof Reading.Failed failed
                ? failed.reason()
                : ((Reading.Absent) closed.why()).reason();
        throw new Setback(Refusal.failed(why));
      }
      guest = ((Guest.Reachable) door).client();
    }
    return guest;
  }

  static ObjectRef hostedCluster(ClusterId id) {
    String[] name = id.name().split("/", 2);
    return new ObjectRef(
        Api.MANAGEMENT,
        Kind.HOSTED_CLUSTER.apiVersion(),
        Kind.HOSTED_CLUSTER.kind(),
        name[0],
        name[1]);
  }
}
