package io.hcpreconciler.apply;

import static io.hcpreconciler.snapshot.Snapshots.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PatchedFieldsTest {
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
  void theInverseOfAPatchRestoresTheObjectExactly(String op, String path, String field) {
    List<PatchOp> patch = List.of(new PatchOp(op, path, json("{changed: true}")));
    JsonNode after = Projection.apply(patch, BEFORE).orElseThrow();

    Change.Write write = write(patch, after);

    assertThat(write.fields())
        .singleElement()
        .matches(
            each ->
                each.path().equals(field) && each.isWrittenIn(after) && !each.isWrittenIn(BEFORE));
    assertThat(Projection.apply(PatchedFields.inverse(write).patch(), after)).contains(BEFORE);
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
  void theObjectTellsWhatBecameOfAPatch(
      String uid, int generation, int replicas, Change.State fate) {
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

    assertThat(PatchedFields.fate(write, Optional.of(now))).isEqualTo(fate);
  }

  @Test
  void aPodThatIsGoneGoingOrReplacedWasEvicted() {
    Change.Write write = new Change.Write(Cases.EVICTION, "u", 0, List.of());
    Function<String, Change.State> fate =
        metadata ->
            PatchedFields.fate(
                write, Optional.of(new Resource(Api.MANAGEMENT, json("metadata: " + metadata))));

    assertThat(PatchedFields.fate(write, Optional.empty())).isEqualTo(Change.State.MADE);
    assertThat(fate.apply("{uid: successor}")).isEqualTo(Change.State.MADE);
    assertThat(fate.apply("{uid: u, deletionTimestamp: now}")).isEqualTo(Change.State.MADE);
    assertThat(fate.apply("{uid: u}")).isEqualTo(Change.State.NOT_MADE);
  }

  private static Change.Write write(List<PatchOp> patch, JsonNode after) {
    return new Change.Write(
        new Step.Patch(Cases.DEPLOYMENT, "", patch),
        "u",
        4,
        PatchedFields.changedBy(patch, BEFORE, after));
  }
}
