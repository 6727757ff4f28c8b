package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.ApplyContext;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps other runs off one cluster, and tells them of our attempts. It is read before the cluster
 * is, and taken only for the first write, at the version that was read. So a run that writes
 * nothing leaves no Lease, and one that takes it knows that no other has acted since.
 */
public final class ClusterLease implements AutoCloseable {
  public static final String NAME = "hcp-reconciler";
  static final String ATTEMPTS = "hcp-reconciler.io/attempts";
  private static final String API_VERSION = "coordination.k8s.io/v1";
  private static final Duration DURATION = Duration.ofSeconds(60);
  private static final Duration RENEW_EVERY = Duration.ofSeconds(15);
  private static final Duration JUST_NOW = Duration.ofSeconds(1);
  private static final int TRIES = 3;
  private static final DateTimeFormatter MICRO_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private enum State {
    READ,
    HELD,
    LOST
  }

  private final ApplyContext context;
  private final ClusterApi api;
  private final String namespace;
  private ObjectNode stored = Json.object();
  private State state = State.READ;
  private Instant renewed = Instant.EPOCH;

  public ClusterLease(ApplyContext context, ClusterApi api) {
    this.context = context;
    this.api = api;
    if (api.id().isHosted()) {
      ObjectRef hosted = ClusterApi.hostedCluster(api.id());
      namespace =
          HostedCluster.controlPlaneNamespace(ClusterApi.namespaceOf(hosted), hosted.name());
    } else {
      namespace = "kube-system";
    }
  }

  public void read() throws Refused {
    stored =
        api.find(Api.MANAGEMENT, leases().then(NAME), display())
            .map(lease -> (ObjectNode) lease.json())
            .orElseGet(Json::object);
  }

  /**
   * Refuses while another run holds it.
   *
   * @param mayWait whether the holder may be the run that we resume, on another machine: then we
   *     wait for it either to expire or to be renewed
   */
  public void requireFree(boolean mayWait) throws Refused {
    if (state == State.LOST) {
      throw lost();
    } else if (state == State.HELD) {
      return;
    }
    read();
    JsonNode first = stored.path("spec");
    if (mayWait && isTaken() && expiry().isBefore(context.now().plus(DURATION.multipliedBy(2)))) {
      context.note(api.id(), "waiting up to a minute for " + display() + " to expire");
      while (isTaken() && stored.path("spec").equals(first)) {
        context.pause(Duration.ofSeconds(2));
        read();
      }
    }
    if (isTaken()) {
      throw new Refused(Refusal.blocked("another run (" + holder() + ") holds " + display()));
    }
  }

  public Attempts attempts(String clusterUid) throws Refused {
    String annotation = Json.strings(stored, "/metadata/annotations").get(ATTEMPTS);
    return annotation == null
        ? Attempts.NONE
        : Attempts.parse(annotation, clusterUid)
            .orElseThrow(
                () ->
                    new Refused(
                        Refusal.blocked(
                            "the annotation "
                                + ATTEMPTS
                                + " of "
                                + display()
                                + " cannot be read; remove it")));
  }

  /** Takes or renews it, with these attempts on it. */
  public void record(Attempts attempts, String clusterUid) throws Refused {
    write(
        lease ->
            claim(lease)
                .withObject("/metadata/annotations")
                .put(ATTEMPTS, attempts.annotation(clusterUid)));
  }

  /** Takes it, or proves that it is still ours. Comes before every write. */
  public void hold() throws Refused {
    if (state != State.HELD || isOlderThan(JUST_NOW)) {
      write(this::claim);
    }
  }

  /** A failure here is no reason to stop watching: the next write proves the hold for itself. */
  public void keepAlive() {
    if (state == State.HELD && isOlderThan(RENEW_EVERY)) {
      try {
        hold();
      } catch (Refused e) {
        context.note(api.id(), e.reason());
      }
    }
  }

  @Override
  public void close() {
    if (state == State.HELD) {
      try {
        write(lease -> lease.withObjectProperty("spec").remove("holderIdentity"));
      } catch (Refused e) {
        context.note(api.id(), e.reason());
      }
    }
  }

  private void write(Consumer<ObjectNode> edit) throws Refused {
    for (int tried = 1; state != State.LOST; tried++) {
      boolean exists = !stored.isEmpty();
      ObjectNode lease = stored.deepCopy().put("apiVersion", API_VERSION).put("kind", "Lease");
      lease.withObjectProperty("metadata").put("name", NAME);
      edit.accept(lease);
      Instant sent = context.now();
      try {
        stored =
            api.send(
                Api.MANAGEMENT,
                exists ? "PUT" : "POST",
                exists ? leases().then(NAME) : leases(),
                lease);
        state = State.HELD;
        renewed = sent;
        return;
      } catch (ApiException e) {
        if (e.status() == 404 && !exists) {
          throw new Refused(
              Refusal.blocked("there is no namespace " + namespace + " to hold a Lease in"));
        } else if (tried == TRIES || e.status() == 401 || e.status() == 403) {
          throw new Refused("write " + display(), e);
        }
        // The write may have arrived, or somebody may only have labelled the Lease.
        JsonNode known = stored.path("spec");
        read();
        if (!stored.path("spec").equals(known) && !holder().equals(context.holder().identity())) {
          state = State.LOST;
        }
      }
    }
    throw lost();
  }

  private ObjectNode claim(ObjectNode lease) {
    String now = MICRO_TIME.format(context.now());
    ObjectNode spec = lease.withObjectProperty("spec");
    if (state != State.HELD) {
      spec.put("acquireTime", now);
    }
    spec.put("holderIdentity", context.holder().identity())
        .put("leaseDurationSeconds", DURATION.toSeconds())
        .put("renewTime", now);
    return lease;
  }

  private boolean isTaken() {
    return !holder().isEmpty()
        && !holder().equals(context.holder().identity())
        && context.now().isBefore(expiry())
        && !context.holder().outlives(holder());
  }

  private Instant expiry() {
    return Json.time(stored, "/spec/renewTime")
        .or(() -> Json.time(stored, "/metadata/creationTimestamp"))
        .orElse(Instant.EPOCH)
        .plusSeconds(
            Json.integer(stored, "/spec/leaseDurationSeconds").orElse((int) DURATION.toSeconds()));
  }

  private boolean isOlderThan(Duration age) {
    return Duration.between(renewed, context.now()).abs().compareTo(age) >= 0;
  }

  private String holder() {
    return Json.text(stored, "/spec/holderIdentity");
  }

  private Refused lost() {
    return new Refused(
        Refusal.blocked("another run took " + display() + ", so this one writes no more"));
  }

  private ApiPath leases() {
    return ApiPath.of(API_VERSION, "leases", namespace);
  }

  private String display() {
    return "Lease " + namespace + "/" + NAME;
  }
}
