package io.hcpreconciler.evidence;

import static io.hcpreconciler.evidence.Sighting.State.CHANGING;
import static io.hcpreconciler.evidence.Sighting.State.GONE;
import static io.hcpreconciler.evidence.Sighting.State.NOT_WORKING;
import static io.hcpreconciler.evidence.Sighting.State.UNSEEN;
import static io.hcpreconciler.evidence.Sighting.State.WORKING;
import static io.hcpreconciler.rules.recovery.Plane.CRASHING;
import static io.hcpreconciler.rules.recovery.Plane.ETCD;
import static io.hcpreconciler.rules.recovery.Plane.KUBE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.finding.NotBack;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SightingsTest {
  static Stream<Arguments> controlPlanes() {
    Cluster well = new Plane().cluster();
    return Stream.of(
        argumentSet("all is Ready", well, WORKING, WORKING),
        argumentSet(
            "a pod crashes",
            new Plane().run(KUBE + "-1", false, 0, CRASHING).cluster(),
            NOT_WORKING,
            NOT_WORKING),
        argumentSet(
            "a Ready pod's node is not",
            new Plane().node("node-1", false, 0).cluster(),
            NOT_WORKING,
            NOT_WORKING),
        argumentSet(
            "a new pod is stuck beside enough old ones",
            new Plane()
                .editWorkload(KUBE, "{spec: {replicas: 2}}")
                .run(KUBE + "-2", false, 0, CRASHING)
                .cluster(),
            CHANGING,
            CHANGING),
        argumentSet(
            "its pods have an old template",
            new Plane().editWorkload(KUBE, "{status: {updatedReplicas: 1}}").cluster(),
            CHANGING,
            CHANGING),
        argumentSet(
            "it is scaled to zero",
            new Plane().withoutPods(KUBE).editWorkload(KUBE, TestCluster.replicas(0)).cluster(),
            NOT_WORKING,
            NOT_WORKING),
        argumentSet(
            "the autoscaler rests",
            new Plane()
                .add("cluster-autoscaler", 1)
                .withoutPods("cluster-autoscaler")
                .editWorkload("cluster-autoscaler", TestCluster.replicas(0))
                .cluster(),
            WORKING,
            WORKING),
        argumentSet("it is deleted", new Plane().without(KUBE).cluster(), GONE, UNSEEN),
        argumentSet("etcd is deleted", new Plane().without(ETCD).cluster(), WORKING, UNSEEN),
        argumentSet(
            "pods cannot be read",
            TestCluster.of(well).forbidden(Input.CONTROL_PLANE_PODS).cluster(),
            UNSEEN,
            UNSEEN));
  }

  @ParameterizedTest
  @MethodSource("controlPlanes")
  void aControlPlaneWorksAndIsBackOnlyWithAllItsCurrentPodsReadyOnReadyNodes(
      Cluster cluster, Sighting.State apiServer, Sighting.State whole) {
    Sightings sightings = new Sightings(cluster);

    assertThat(sightings.of(Kind.DEPLOYMENT.ref(Api.MANAGEMENT, "clusters-demo", KUBE)).state())
        .isEqualTo(apiServer);
    assertThat(sightings.ofControlPlane().state()).isEqualTo(whole);
    assertThat(NotBack.of(cluster, false).isEmpty()).isEqualTo(whole == WORKING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NODES               | {status: {conditions: [{type: Ready, status: 'True'}]}}    | WORKING
          NODES               | {status: {conditions: [{type: Ready, status: Unknown}]}}   | NOT_WORKING
          NODES               | {}                                                         | UNSEEN
          CLUSTER_OPERATORS   | {status: {conditions: [{type: Available, status: 'True'}]}} | WORKING
          CLUSTER_OPERATORS   | {status: {conditions: [{type: Available, status: 'True'}, {type: Degraded, status: 'True'}]}} | NOT_WORKING
          NODE_POOLS          | {spec: {replicas: 2}, status: {replicas: 2}}               | WORKING
          NODE_POOLS          | {spec: {replicas: 2}, status: {replicas: 1}}               | NOT_WORKING
          NODE_POOLS          | {spec: {replicas: 2}}                                      | UNSEEN
          NODE_POOLS          | {spec: {replicas: 0}}                                      | WORKING
          INGRESS_CONTROLLERS | {spec: {replicas: 1}}                                      | WORKING
          INGRESS_CONTROLLERS | {spec: {replicas: 2}}                                      | NOT_WORKING
          INGRESS_CONTROLLERS | {metadata: {generation: 2}, status: {observedGeneration: 1}} | UNSEEN
          INGRESS_CONTROLLERS | {status: {conditions: [{type: Admitted, status: 'False'}]}} | NOT_WORKING
          """)
  void eachKindWorksByItsOwnSigns(Input input, String yaml, Sighting.State state) {
    Cluster cluster = TestCluster.hosted().router("it", "a").add(input, "it", yaml).cluster();

    assertThat(new Sightings(cluster).of(cluster.all(input).get(0).ref()).state()).isEqualTo(state);
  }
}
