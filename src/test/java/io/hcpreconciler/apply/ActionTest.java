package io.hcpreconciler.apply;

import static io.hcpreconciler.snapshot.Snapshots.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.action.Writes;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ActionTest {
  private static final Writes UNNAMED = new Writes(Optional.empty());
  private static final ObjectNode BEFORE =
      json(
          """
      metadata: {uid: u, generation: 4}
      spec:
        replicas: 2
        services: [{type: LoadBalancer}, {type: Route}]
        nodePlacement: {nodeSelector: {matchLabels: {a/b: c, d: e}}}
      """);

  @ParameterizedTest
  @CsvSource({
    "replace, /spec/replicas,                                     /spec/replicas",
    "add,     /spec/nodePlacement/tolerations,                    /spec/nodePlacement/tolerations",
    "remove,  /spec/nodePlacement/nodeSelector,                   /spec/nodePlacement/nodeSelector",
    "remove,  /spec/nodePlacement/nodeSelector/matchLabels/a~1b,  /spec/nodePlacement/nodeSelector",
    "replace, /spec/services/0/type,                              /spec/services",
    "add,     /spec/services/-,                                   /spec/services",
    "remove,  /spec/services/0,                                   /spec/services"
  })
  void theInverseOfAPatchRestoresTheObjectExactly(String op, String path, String field)
      throws Refused {
    List<PatchOp> patch = List.of(new PatchOp(op, path, json("{changed: true}")));
    JsonNode after = Projection.apply(patch, BEFORE).orElseThrow();

    Change.Write write = write(patch, after);

    assertThat(write.fields())
        .singleElement()
        .matches(
            each ->
                each.path().equals(field) && each.isWrittenIn(after) && !each.isWrittenIn(BEFORE));
    assertThat(
            Projection.apply(
                Action.of(write.step())
                    .inverse(write, new Resource(Api.GUEST, after))
                    .flatMap(Step::asPatch)
                    .orElseThrow()
                    .patch(),
                after))
        .contains(BEFORE);
  }

  @ParameterizedTest
  @CsvSource({
    "u,     4, 2, NOT_MADE",
    "u,     5, 3, MADE",
    "u,     6, 3, MADE",
    "u,     6, 2, UNKNOWN", // made and put back, or never made: it is not sent again
    "u,     5, 7, UNKNOWN",
    "other, 5, 3, UNKNOWN"
  })
  void theObjectTellsWhatBecameOfAPatch(String uid, int generation, int replicas, Change.State fate)
      throws Refused {
    Change.Write write =
        write(
            List.of(PatchOp.replace("/spec/replicas", Json.object().numberNode(3))),
            json("spec: {replicas: 3}"));
    Resource now =
        new Resource(
            Api.SELF,
            json(
                "{metadata: {uid: %s, generation: %d}, spec: {replicas: %d}}"
                    .formatted(uid, generation, replicas)));

    assertThat(
            Action.of(write.step())
                .fate(write, Optional.of(now).filter(same -> same.uid().equals("u"))))
        .isEqualTo(fate);
  }

  static Stream<Step> removals() {
    return Stream.of(Cases.EVICTION, new Step.Delete(Cases.EVICTION.object(), "pod-uid"));
  }

  @ParameterizedTest
  @MethodSource("removals")
  void aPodThatIsGoneOrGoingWasRemoved(Step step) {
    Change.Write write = new Change.Write(step, "u", 0, List.of());
    Function<String, Change.State> fate =
        metadata ->
            Action.of(step)
                .fate(
                    write,
                    Optional.of(new Resource(Api.MANAGEMENT, json("metadata: " + metadata))));

    assertThat(Action.of(step).fate(write, Optional.empty())).isEqualTo(Change.State.MADE);
    assertThat(fate.apply("{uid: u, deletionTimestamp: now}")).isEqualTo(Change.State.MADE);
    assertThat(fate.apply("{uid: u}")).isEqualTo(Change.State.NOT_MADE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      name: oas-1, uid: pod-uid  | ReplicaSet  | False | admitted
      name: oas-1, uid: another  | ReplicaSet  | False | has been replaced
      name: oas-1, uid: pod-uid  | ReplicaSet  | True  | is Ready now
      name: etcd-0, uid: pod-uid | StatefulSet | False | is an etcd member
      name: oas-1, uid: pod-uid  | Job         | False | has no controller to replace it
      name: oas-1, uid: pod-uid, deletionTimestamp: '2026-01-05T02:00:00Z' | ReplicaSet | False | is being deleted already
      """)
  void aPodIsCheckedAgainWhateverARuleProposed(
      String metadata, String owner, String ready, String verdict) {
    Resource pod =
        Snapshots.resource(
            Api.MANAGEMENT,
            Kind.POD,
            "{metadata: {%s, ownerReferences: [{kind: %s, name: x, controller: true}]}, status: {conditions: [{type: Ready, status: '%s'}]}}"
                .formatted(metadata, owner, ready));

    assertThat(removals())
        .allSatisfy(
            step ->
                assertThat(Cases.verdict(Action.of(step).guard(null, pod, UNNAMED)))
                    .endsWith(verdict));
  }

  @ParameterizedTest
  @CsvSource({"http://proxy:3128, admitted", "http://me:s3cret@proxy:3128, over a credential"})
  void aValueThatLostItsCredentialIsNeverWritten(String url, String verdict) throws Refused {
    Resource hosted =
        new Resource(
            Api.MANAGEMENT,
            Kind.HOSTED_CLUSTER.trim(
                json("{metadata: {namespace: a, name: b}, spec: {old: '%s'}}".formatted(url))));
    Step copy =
        new Step.Patch(
            hosted.ref(),
            "",
            List.of(PatchOp.add("/spec/services", hosted.json().at("/spec/old"))));

    assertThat(Cases.verdict(Action.of(copy).guard(null, hosted, UNNAMED))).endsWith(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "GUEST,      INGRESS_CONTROLLER, /spec/nodePlacement,   admitted",
    "GUEST,      INGRESS_CONTROLLER, /spec/replicas,        admitted",
    "GUEST,      INGRESS_CONTROLLER, /spec/domain,          may make",
    "MANAGEMENT, INGRESS_CONTROLLER, /spec/replicas,        may make",
    "GUEST,      INGRESS_CONTROLLER, /spec/nodePlacementX,  may make",
    "MANAGEMENT, INGRESS_CONTROLLER, /spec/routeAdmission,  admitted",
    "MANAGEMENT, INGRESS_CONTROLLER, /spec/nodePlacement,   may make",
    "MANAGEMENT, NODE_POOL,          /spec/release,         may make",
    "MANAGEMENT, HOSTED_CLUSTER,     /spec/pausedUntil,     may make",
    "SELF,       MACHINE_SET,        /spec/template,        may make"
  })
  void aPatchWritesOnlyTheListedFields(Api api, Kind kind, String path, String verdict)
      throws Refused {
    Resource target =
        Snapshots.resource(api, kind, "{metadata: {namespace: a, name: b}, spec: {}}");
    Step patch = new Step.Patch(target.ref(), "", List.of(PatchOp.add(path, json("{}"))));

    assertThat(Cases.verdict(Action.of(patch).guard(null, target, UNNAMED))).endsWith(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "RESUME,             HOSTED_CLUSTER, /spec/pausedUntil,     true,   admitted",
    "RESUME,             NODE_POOL,      /metadata/annotations, '{oadp.openshift.io/paused-at: x}', admitted",
    "RESUME,             NODE_POOL,      /metadata/annotations, '{other: x}', may make",
    "RESUME,             NODE_POOL,      /spec/replicas,        9,      may make",
    "RESUME,             NODE,           /spec/unschedulable,   true,   may make",
    "CORDON_NODE,        NODE,           /spec/unschedulable,   true,   admitted",
    "CORDON_NODE,        NODE,           /spec,                 '{unschedulable: true}', may make",
    "CORDON_NODE,        NODE,           /spec/taints,          [],     may make",
    "NAME_STORAGE_CLASS, NODE_POOL,      /spec/platform,        '{type: AWS}', may make",
    "RESTART_COMPONENT,  HOSTED_CLUSTER, /spec/services,        [],     may make"
  })
  void aCureWritesOnlyItsOwnFields(
      CureName cure, Kind kind, String path, String value, String verdict) throws Refused {
    Resource target = Snapshots.resource(Api.MANAGEMENT, kind, "{metadata: {name: b}, spec: {}}");
    Step patch =
        new Step.Patch(target, List.of(PatchOp.add(path, json("{v: " + value + "}").get("v"))));

    assertThat(Cases.verdict(Action.of(patch).guard(null, target, new Writes(Optional.of(cure)))))
        .endsWith(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "RESTART_COMPONENT, evict,  POD,          oas,    admitted",
    "UNBLOCK_ROLLOUT,   evict,  POD,          oas,    admitted",
    "RESTART_COMPONENT, evict,  POD,          etcd-0, an etcd member",
    "RESTART_COMPONENT, delete, POD,          oas,    may make",
    "CORDON_NODE,       evict,  POD,          oas,    is Ready now",
    "REPLACE_MACHINE,   delete, POOL_MACHINE, m,      has not Failed",
    "REPLACE_MACHINE,   delete, NODE,         n,      may make",
    "CORDON_NODE,       delete, MACHINE,      m,      may make"
  })
  void onlyTwoCuresRemoveWhatIsReady(
      CureName cure, String verb, Kind kind, String name, String verdict) throws Refused {
    Resource target =
        Snapshots.resource(
            Api.MANAGEMENT,
            kind,
            "{metadata: {name: %s, uid: u, ownerReferences: [{kind: ReplicaSet, name: x, controller: true}]}, status: {conditions: [{type: Ready, status: 'True'}]}}"
                .formatted(name));
    Step step =
        verb.equals("evict")
            ? new Step.Evict(target.ref(), "u")
            : new Step.Delete(target.ref(), "u");

    assertThat(Cases.verdict(Action.of(step).guard(null, target, new Writes(Optional.of(cure)))))
        .endsWith(verdict);
  }

  @Test
  void aDeletionGivesWayToAnEvictionOfTheSamePodButNeverTheOtherWay() {
    Step deletion = new Step.Delete(Cases.EVICTION.object(), "pod-uid");

    assertThat(Action.of(deletion).stillDue(List.of(Cases.EVICTION))).contains(Cases.EVICTION);
    assertThat(
            Action.of(deletion).stillDue(List.of(new Step.Evict(deletion.object(), "successor"))))
        .isEmpty();
    assertThat(Action.of(Cases.EVICTION).stillDue(List.of(deletion))).isEmpty();
  }

  private static Change.Write write(List<PatchOp> patch, JsonNode after) throws Refused {
    Step step = new Step.Patch(Cases.DEPLOYMENT, "", patch);
    return new Change.Write(step, "u", 4, Action.of(step).fields(BEFORE, after));
  }
}
