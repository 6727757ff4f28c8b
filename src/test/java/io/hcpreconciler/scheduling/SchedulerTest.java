package io.hcpreconciler.scheduling;

import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.zone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest {
  private static final String SELF = "labelSelector: {matchLabels: {app: web}}";
  private static final String SPREAD =
      "topologySpreadConstraints: [{topologyKey: %s, maxSkew: 1, whenUnsatisfiable: %s, "
          + SELF
          + "%s}]";
  private static final String ONE_CPU = "containers: [{resources: {requests: {cpu: 1}}}]";

  /** Two nodes in zone a, and one in zone b. Each has four CPUs. */
  private static TestCluster threeNodes() {
    return hosted().node("a1", zone("a")).node("a2", zone("a")).node("b1", zone("b"));
  }

  private static String apartBy(String... keys) {
    return Stream.of(keys)
        .map(key -> "{topologyKey: " + key + ", " + SELF + "}")
        .collect(
            Collectors.joining(
                ", ",
                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [",
                "]}}"));
  }

  private static PodSpec pod(String app, String spec) {
    return new PodSpec("shop", Map.of("app", app), Snapshots.json("{" + spec + "}"));
  }

  private static Placement place(
      String spec, int replicas, TestCluster built, Resident... residents) {
    return Scheduler.place(
        pod("web", spec),
        replicas,
        built.cluster().all(Input.NODES, Node::new),
        List.of(residents));
  }

  static Stream<Arguments> capacities() {
    String affinity =
        "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [%s]}}}, "
            + ONE_CPU;
    return Stream.of(
        Arguments.of(ONE_CPU, 12),
        Arguments.of("containers: [{resources: {limits: {memory: 6Gi}}}]", 6),
        Arguments.of("containers: [{resources: {requests: {example.com/gpu: 1}}}]", 0),
        Arguments.of("initContainers: [{resources: {requests: {cpu: 2}}}], " + ONE_CPU, 6),
        Arguments.of(
            "initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 2}}}], "
                + ONE_CPU,
            3),
        Arguments.of("containers: [{ports: [{containerPort: 80}]}]", 20),
        Arguments.of("hostNetwork: true, containers: [{ports: [{containerPort: 80}]}]", 3),
        Arguments.of(
            affinity.formatted(
                "{matchExpressions: [{key: " + Node.ZONE + ", operator: NotIn, values: [a]}]}"),
            4),
        Arguments.of(
            affinity.formatted(
                "{}, {matchFields: [{key: metadata.name, operator: In, values: [a1]}]}"),
            4),
        Arguments.of(apartBy(Node.HOSTNAME), 3),
        Arguments.of(apartBy(Node.HOSTNAME, Node.ZONE), 2),
        Arguments.of(apartBy("rack"), 20),
        Arguments.of(SPREAD.formatted(Node.ZONE, "DoNotSchedule", "") + ", " + ONE_CPU, 9),
        Arguments.of(SPREAD.formatted(Node.ZONE, "DoNotSchedule", ", minDomains: 3"), 2),
        Arguments.of(SPREAD.formatted("rack", "DoNotSchedule", ""), 0),
        Arguments.of(SPREAD.formatted("rack", "ScheduleAnyway", ""), 20));
  }

  @ParameterizedTest(name = "{1} with {0}")
  @MethodSource("capacities")
  void placesThisManyOfTwenty(String spec, int placed) {
    Placement placement = place(spec, 20, threeNodes());

    assertThat(List.of(placement.fewest(), placement.most())).containsOnly(placed);
    assertThat(placement.doubt()).isEmpty();
  }

  /** Each case has one node, and a pod on it that holds port 80 and three of its four CPUs. */
  static Stream<Arguments> reasons() {
    String port = "containers: [{ports: [{hostPort: %s}]}]";
    String taint = "{spec: {taints: [{key: a, value: b, effect: NoSchedule}]}}";
    String cordon = "{spec: {unschedulable: true}}";
    String tolerant = "tolerations: [{operator: Exists}], ";
    String second = "takes 1 pod, then ";
    return Stream.of(
        Arguments.of("nodeSelector: {a: b}", cordon, "not selected"),
        Arguments.of(
            tolerant + ONE_CPU,
            "{status: {conditions: [{type: Ready, status: Unknown}]}}",
            "NotReady"),
        Arguments.of("", cordon, "cordoned"),
        Arguments.of(tolerant, cordon, "takes 2 pods"),
        Arguments.of("", taint, "tainted a=b:NoSchedule"),
        Arguments.of("tolerations: [{key: a, value: b}]", taint, "takes 2 pods"),
        Arguments.of("tolerations: [{key: a, value: c}]", taint, "tainted a=b:NoSchedule"),
        Arguments.of(port.formatted(80), "{}", "port 80 is taken by shop/db"),
        Arguments.of(port.formatted("80, protocol: UDP"), "{}", second + "port 80 is taken"),
        Arguments.of(ONE_CPU, "{}", second + "short of cpu: 0m free, 1000m needed"),
        Arguments.of(apartBy(Node.ZONE).replace("web", "db"), "{}", "anti-affinity with shop/db"),
        Arguments.of(apartBy(Node.ZONE), "{}", second + "anti-affinity allows no second one in a"),
        Arguments.of(
            SPREAD.formatted("rack", "DoNotSchedule", ""),
            "{}",
            "has no rack label to spread over"),
        Arguments.of(
            SPREAD.formatted(Node.ZONE, "DoNotSchedule", ", minDomains: 2"),
            "{}",
            second + "the spread over " + Node.ZONE + " would be too uneven"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("reasons")
  void eachFilterGivesItsReason(String spec, String node, String reason) {
    TestCluster site = hosted().node("a1", zone("a")).edit(Input.NODES, "a1", node);
    PodSpec db =
        pod("db", "containers: [{ports: [{hostPort: 80}], resources: {requests: {cpu: 3}}}]");

    assertThat(place(spec, 2, site, new Resident("shop/db", "a1", db)).picture("pod"))
        .extracting(NodeFit::reason)
        .containsExactly(reason);
  }

  @Test
  void aResidentsAntiAffinityKeepsThePodOutOfItsZone() {
    Placement placement =
        place("", 1, threeNodes(), new Resident("shop/db", "a1", pod("db", apartBy(Node.ZONE))));

    assertThat(placement.usableNodes()).extracting(Node::name).containsExactly("b1");
  }

  @Test
  void aLowerPriorityGivesWayUnlessThePodNeverPreempts() {
    Resident hog =
        new Resident(
            "shop/hog", "worker-1", pod("hog", "containers: [{resources: {requests: {cpu: 4}}}]"));

    assertThat(place("priority: 1, " + ONE_CPU, 1, hosted().workers(1), hog).fits()).isTrue();
    assertThat(
            place("priority: 1, preemptionPolicy: Never, " + ONE_CPU, 1, hosted().workers(1), hog)
                .fallsShort())
        .isTrue();
  }

  @Test
  void preemptingAPodCanOpenTheOtherNodesOfItsZone() {
    Resident db = new Resident("shop/db", "a1", pod("db", apartBy(Node.ZONE)));

    Placement placement = place("priority: 1, " + apartBy(Node.HOSTNAME), 3, threeNodes(), db);

    assertThat(List.of(placement.fewest(), placement.most())).containsExactly(2, 3);
  }

  @Test
  void whereOrderDecidesItNeitherFitsNorFallsShort() {
    String rack = "{metadata: {labels: {rack: %s}}}";
    TestCluster built =
        threeNodes()
            .edit(Input.NODES, "a1", rack.formatted("x"))
            .edit(Input.NODES, "b1", rack.formatted("x"));

    assertThat(place(apartBy(Node.ZONE, "rack"), 2, built).doubt())
        .contains("1 to 2 of 2 fit, depending on the scheduler's order");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]}}",
        "schedulingGates: [{name: later}]",
        "tolerations: [{key: a, operator: Gt, value: '1'}]",
        "containers: [{resources: {requests: {cpu: '1e999999999'}}}]"
      })
  void whatItDoesNotKnowProvesNothing(String spec) {
    Placement placement = place(spec, 1, threeNodes());

    assertThat(placement.fits()).isFalse();
    assertThat(placement.fallsShort()).isFalse();
  }

  @Test
  void itGivesUpPastItsLimits() {
    assertThat(place("", Integer.MAX_VALUE, hosted().workers(5)).doubt().orElseThrow())
        .contains("more than 1000 replicas");
    assertThat(
            place(SPREAD.formatted(Node.HOSTNAME, "DoNotSchedule", ""), 30, hosted().workers(60))
                .doubt()
                .orElseThrow())
        .contains("this many orders");
  }
}
