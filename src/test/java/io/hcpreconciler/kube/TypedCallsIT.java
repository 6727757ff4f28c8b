package io.hcpreconciler.kube;

import static io.hcpreconciler.source.live.FaultProxy.after;
import static io.hcpreconciler.source.live.FaultProxy.body;
import static io.hcpreconciler.source.live.FaultProxy.drip;
import static io.hcpreconciler.source.live.FaultProxy.endless;
import static io.hcpreconciler.source.live.FaultProxy.silence;
import static io.hcpreconciler.source.live.FaultProxy.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.Eviction;
import io.fabric8.kubernetes.api.model.policy.v1.EvictionBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.kube.ApiException.Failure;
import io.hcpreconciler.source.live.FaultProxy;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The calls of fabric8's API that we write with. Each is one request, whatever the answer. */
@RealCluster
class TypedCallsIT {
  private static final String NAMESPACE = "calls";

  private static ControlPlane plane;
  private static ApiClient client;
  private static FaultProxy proxy;

  @BeforeAll
  static void start() throws IOException {
    plane = Scenarios.management();
    plane.namespaces(NAMESPACE);
    client = clientOf(plane.kubeconfig());
    proxy = new FaultProxy(plane);
  }

  @AfterAll
  static void stop() {
    client.close();
    proxy.close();
  }

  @Test
  void anEvictionHasAUidPreconditionAndADryRun() throws ApiException {
    String uid = pod("evicted").at("/metadata/uid").asString();
    long mark = plane.auditMark();

    assertThat(failure(evict("evicted", "another")).status()).isEqualTo(409);
    assertThat(failure(evict("never", uid)).status()).isEqualTo(404);
    call(evict("evicted", uid, "All"));
    assertThat(plane.get(Kind.POD, NAMESPACE, "evicted").path("metadata").has("deletionTimestamp"))
        .isFalse();
    call(evict("evicted", uid));

    assertThat(plane.audit(mark))
        .allMatch(AuditEntry::isEviction)
        .extracting(AuditEntry::persisted)
        .containsExactly(false, false, false, true);
  }

  @Test
  void aDisruptionBudgetsRefusalNamesTheBudget() {
    String uid = pod("guarded").at("/metadata/uid").asString();
    plane.create(
        Manifests.object(
            Kind.DISRUPTION_BUDGET,
            NAMESPACE,
            "keep-one",
            "spec: {minAvailable: 1, selector: {matchLabels: {app: guarded}}}"));
    Wait.until(
        "the budget counts its pod",
        () ->
            plane
                    .get(Kind.DISRUPTION_BUDGET, NAMESPACE, "keep-one")
                    .at("/status/currentHealthy")
                    .asInt(0)
                == 1);

    ApiException refusal = failure(evict("guarded", uid));

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal).hasMessageContainingAll("Cannot evict pod", "keep-one needs 1 healthy");
  }

  @Test
  void aDeleteHasBothPreconditionsAndThePodsOwnGracePeriod() throws ApiException {
    JsonNode pod = pod("deleted");
    String uid = pod.at("/metadata/uid").asString();
    String version = pod.at("/metadata/resourceVersion").asString();
    long mark = plane.auditMark();

    assertThat(failure(delete("deleted", "another", version)).status()).isEqualTo(409);
    assertThat(failure(delete("deleted", uid, "1")).status()).isEqualTo(409);
    call(delete("deleted", uid, version, "All"));
    JsonNode deleted = Json.mapper().readTree(call(delete("deleted", uid, version)));

    assertThat(deleted.at("/metadata/deletionGracePeriodSeconds").asInt()).isEqualTo(17);
    assertThat(plane.audit(mark))
        .extracting(AuditEntry::persisted)
        .containsExactly(false, false, false, true);
  }

  @Test
  void aJsonPatchOfACustomResourceReturnsAllOfIt() throws ApiException {
    plane.create(
        Manifests.object(
            Kind.NODE_POOL, NAMESPACE, "pool", "spec: {clusterName: gone, replicas: 1}"));
    long mark = plane.auditMark();

    JsonNode rehearsed = tree(call(patch("All")));
    JsonNode patched = tree(call(patch()));

    assertThat(rehearsed.at("/spec/replicas").asInt()).isEqualTo(2);
    assertThat(patched).isEqualTo(plane.get(Kind.NODE_POOL, NAMESPACE, "pool"));
    assertThat(patched.at("/metadata/managedFields").findValuesAsString("manager"))
        .contains("hcp-reconciler");
    assertThat(failure(patch()).status()).isEqualTo(422);
    assertThat(plane.audit(mark))
        .extracting(AuditEntry::persisted)
        .containsExactly(false, true, false);
  }

  @Test
  void aLeaseIsCreatedAndUpdatedUnderItsResourceVersion() throws ApiException {
    long mark = plane.auditMark();
    Lease first = call(create(lease("held")));
    Lease renewed = first.edit().editSpec().withHolderIdentity("b").endSpec().build();
    Lease second = call(api -> api.leases().resource(renewed).update());

    assertThat(second.getSpec().getHolderIdentity()).isEqualTo("b");
    assertThat(second.getMetadata().getManagedFields())
        .extracting(ManagedFieldsEntry::getManager)
        .containsOnly("hcp-reconciler");
    assertThat(failure(api -> api.leases().resource(first).update()).status()).isEqualTo(409);
    assertThat(failure(create(lease("held"))).status()).isEqualTo(409);
    assertThat(plane.audit(mark))
        .extracting(AuditEntry::verb)
        .containsExactly("create", "update", "update", "create");
  }

  @Test
  void aMethodThatReadsFirstNeverGetsToWrite() throws ApiException {
    call(create(lease("unlocked")));
    long mark = plane.auditMark();

    assertThatThrownBy(() -> call(api -> api.leases().resource(lease("unlocked")).update()))
        .isInstanceOf(IllegalStateException.class);
    assertThat(plane.audit(mark)).extracting(AuditEntry::verb).containsExactly("get");
  }

  @Test
  void anEventIsCreated() throws ApiException {
    Event event =
        new EventBuilder()
            .withNewMetadata()
            .withNamespace(NAMESPACE)
            .withGenerateName("pool.")
            .endMetadata()
            .withNewInvolvedObject()
            .withKind("NodePool")
            .withNamespace(NAMESPACE)
            .withName("pool")
            .endInvolvedObject()
            .withReason("Patched")
            .build();
    long mark = plane.auditMark();

    Event created = call(api -> api.v1().events().resource(event).create());

    assertThat(created.getMetadata().getManagedFields())
        .extracting(ManagedFieldsEntry::getManager)
        .containsOnly("hcp-reconciler");
    assertThat(plane.audit(mark)).singleElement().matches(AuditEntry::persisted);
  }

  @Test
  void aWriteIsImpersonatedAsAReadIs(@TempDir Path folder) throws IOException {
    String login = plane.administrator("a").text().replace("  user: {", "  user: {as: somebody, ");
    try (ApiClient other = clientOf(Files.writeString(folder.resolve("config"), login))) {
      assertThatThrownBy(() -> other.call(create(lease("other")), soon()))
          .hasMessageContainingAll("somebody", "HTTP 403");
    }
  }

  static Stream<Arguments> faults() {
    FaultProxy.Fault dropped =
        after(
            () -> {
              throw new IOException();
            });
    return Stream.of(
        argumentSet("503", status(503, "Retry-After", "0"), Failure.REFUSED, "HTTP 503"),
        argumentSet("401", status(401), Failure.REFUSED, "[token] (HTTP 401)"),
        argumentSet("408", status(408), Failure.REFUSED, "HTTP 408"),
        argumentSet("429", status(429, "Retry-After", "0"), Failure.REFUSED, "HTTP 429"),
        argumentSet("307", status(307, "Location", "/other"), Failure.REFUSED, "HTTP 307"),
        argumentSet("dropped", dropped, Failure.NO_ANSWER, "the connection broke"),
        argumentSet("silence", silence(), Failure.NO_ANSWER, "no answer within"),
        argumentSet("dripped", drip(), Failure.NO_ANSWER, "no answer within"),
        argumentSet("endless", endless("{\"a\":[", "\"aaaaaaaa\","), Failure.UNUSABLE, "3 MiB"),
        argumentSet("YAML", body("kind: Lease"), Failure.UNUSABLE, "not JSON"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aWriteIsSentOnceWhateverComesBack(FaultProxy.Fault fault, Failure failure, String message)
      throws ApiException {
    Duration patience = Duration.ofSeconds(message.startsWith("no answer") ? 2 : 60);
    for (var write : List.of(create(lease("once")), delete("once", "a", "1"))) {
      try (ApiClient proxied = clientOf(proxy.kubeconfig("our-secret").file())) {
        // OkHttp is keenest to repeat a request on a connection that has worked before.
        proxied.get(ApiPath.of("v1", "namespaces", "").then(NAMESPACE), soon());
        proxy.reset();
        proxy.always("/", fault);

        assertThatThrownBy(() -> proxied.call(write, Deadline.in(patience)))
            .isInstanceOfSatisfying(
                ApiException.class, e -> assertThat(e.failure()).isEqualTo(failure))
            .hasMessageContaining(message)
            .hasMessageNotContaining("our-secret")
            .hasNoCause();
        assertThat(proxy.seen())
            .extracting(FaultProxy.Seen::authorization)
            .containsExactly("Bearer our-secret");
      } finally {
        proxy.reset();
      }
    }
  }

  @Test
  void aReplyOfTheWrongShapeIsUnusableAndIsNotQuoted() {
    proxy.on("/leases", 1, body("{\"spec\":{\"leaseTransitions\":\"our-secret\"}}"));
    try (ApiClient proxied = clientOf(proxy.kubeconfig("our-secret").file())) {
      assertThatThrownBy(() -> proxied.call(create(lease("odd")), soon()))
          .isInstanceOf(ApiException.class)
          .hasMessage("the reply is not of the right kind");
    }
  }

  private static Function<KubernetesClient, Boolean> evict(
      String name, String uid, String... dryRun) {
    Eviction eviction =
        new EvictionBuilder()
            .withMetadata(named(name))
            .withDeleteOptions(
                new DeleteOptionsBuilder()
                    .withNewPreconditions(null, uid)
                    .withDryRun(dryRun)
                    .build())
            .build();
    return api -> api.pods().inNamespace(NAMESPACE).withName(name).evict(eviction);
  }

  /** The typed delete has no UID precondition. */
  private static Function<KubernetesClient, String> delete(
      String name, String uid, String version, String... dryRun) throws ApiException {
    String path = ApiPath.of("v1", "pods", NAMESPACE).then(name).encoded();
    DeleteOptions options =
        new DeleteOptionsBuilder().withNewPreconditions(version, uid).withDryRun(dryRun).build();
    return api -> api.raw(path, "DELETE", options);
  }

  /** Given only a name, or no definition, fabric8 would read first. */
  private static Function<KubernetesClient, GenericKubernetesResource> patch(String... dryRun) {
    ResourceDefinitionContext nodePools =
        new ResourceDefinitionContext.Builder()
            .withGroup("hypershift.openshift.io")
            .withVersion("v1beta1")
            .withKind("NodePool")
            .withPlural("nodepools")
            .withNamespaced(true)
            .build();
    GenericKubernetesResource pool = new GenericKubernetesResource();
    pool.setMetadata(named("pool"));
    PatchContext how =
        new PatchContext.Builder()
            .withPatchType(PatchType.JSON)
            .withFieldManager("hcp-reconciler")
            .withDryRun(List.of(dryRun))
            .build();
    String patch =
        """
        [{"op": "test", "path": "/spec/replicas", "value": 1},
         {"op": "replace", "path": "/spec/replicas", "value": 2}]
        """;
    return api -> api.genericKubernetesResources(nodePools).resource(pool).patch(how, patch);
  }

  private static Function<KubernetesClient, Lease> create(Lease lease) {
    return api -> api.leases().resource(lease).create();
  }

  private static Lease lease(String name) {
    return new LeaseBuilder()
        .withMetadata(named(name))
        .withNewSpec()
        .withHolderIdentity("a")
        .withRenewTime(ZonedDateTime.now(ZoneOffset.UTC))
        .endSpec()
        .build();
  }

  /** Through text, as valueToTree would make a long of what a reply has as an int. */
  private static JsonNode tree(Object model) {
    return Json.mapper().readTree(Json.mapper().writeValueAsString(model));
  }

  private static ObjectMeta named(String name) {
    return new ObjectMetaBuilder().withNamespace(NAMESPACE).withName(name).build();
  }

  private static JsonNode pod(String name) {
    plane.create(
        Manifests.object(
            Kind.POD,
            NAMESPACE,
            name,
            """
            metadata: {labels: {app: %s}}
            spec: {terminationGracePeriodSeconds: 17, containers: [{name: a, image: a}]}
            """
                .formatted(name)));
    Wait.until("the pod is Ready", () -> Manifests.isReady(plane.get(Kind.POD, NAMESPACE, name)));
    return plane.get(Kind.POD, NAMESPACE, name);
  }

  private static <T> T call(Function<KubernetesClient, T> request) throws ApiException {
    return client.call(request, soon());
  }

  private static ApiException failure(Function<KubernetesClient, ?> request) {
    return catchThrowableOfType(ApiException.class, () -> call(request));
  }

  private static ApiClient clientOf(Path kubeconfig) {
    return ApiClient.own(Login.find(kubeconfig, null, Map.of()), 1_000);
  }

  private static Deadline soon() {
    return Deadline.in(Duration.ofMinutes(1));
  }
}
