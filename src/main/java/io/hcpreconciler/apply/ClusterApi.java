package io.hcpreconciler.apply;

import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Trim;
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
public final class ClusterApi implements AutoCloseable {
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

  public static Kind kindOf(ObjectRef object) {
    return Kind.of(object.apiVersion(), object.kind()).orElseThrow();
  }

  static ApiPath pathOf(ObjectRef object) {
    return ApiPath.of(kindOf(object), namespaceOf(object)).then(object.name());
  }

  public static String namespaceOf(ObjectRef object) {
    return Objects.requireNonNullElse(object.namespace(), "");
  }

  public ClusterId id() {
    return id;
  }

  /** The whole object, with the managed fields that a snapshot drops. */
  public Optional<Resource> find(ObjectRef object) throws Refused {
    return find(object.api(), pathOf(object), object.display());
  }

  public Optional<Resource> find(Api api, ApiPath path, String what) throws Refused {
    try {
      return client(api).get(path, Deadline.in(TIMEOUT)).map(json -> new Resource(api, json));
    } catch (ApiException e) {
      throw new Refused("read " + what, e);
    }
  }

  Resource get(ObjectRef object) throws Refused {
    return find(object)
        .orElseThrow(() -> new Refused(Refusal.stale(object.display() + " is gone")));
  }

  public List<Resource> list(Api api, Kind kind, String namespace, Map<String, String> labels)
      throws Refused {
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
      throw new Refused("list " + kind.plural(), e);
    }
  }

  /** Sends once. A {@link Refused} means that nothing was sent. */
  public ObjectNode send(Api api, String method, ApiPath path, JsonNode body)
      throws ApiException, Refused {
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

  private ApiClient client(Api api) throws Refused {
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
        throw new Refused(Refusal.failed(why));
      }
      guest = ((Guest.Reachable) door).client();
    }
    return guest;
  }

  public static ObjectRef hostedCluster(ClusterId id) {
    String[] name = id.name().split("/", 2);
    return new ObjectRef(
        Api.MANAGEMENT,
        Kind.HOSTED_CLUSTER.apiVersion(),
        Kind.HOSTED_CLUSTER.kind(),
        name[0],
        name[1]);
  }
}
