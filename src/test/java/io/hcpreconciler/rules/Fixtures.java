package io.hcpreconciler.rules;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.recovery.Plane.CRASHING;
import static io.hcpreconciler.rules.recovery.Plane.ETCD;
import static io.hcpreconciler.rules.recovery.Plane.INGRESS;
import static io.hcpreconciler.rules.recovery.Plane.KUBE;
import static io.hcpreconciler.rules.recovery.Plane.OPENSHIFT;
import static io.hcpreconciler.rules.recovery.Plane.RUNNING;

import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Working clusters, and faults that can be added to them alone or together. */
public final class Fixtures {

  private static final long SEED = 20_260_105;
  private static final int[] AGES = {1, 4, 14, 45, 600, 90_000};
  private static final String CATALOG = "community-operators-catalog";
  private static final String UP = "Available True AsExpected";
  private static final String NO_SUCH_TYPE =
      "Your requested instance type (m4.xlarge) is not supported in your requested Availability Zone (d).";

  /**
   * One thing to break, some minutes ago.
   *
   * @param part two faults of one part would overwrite each other
   * @param isIsolated whether nothing else in the cluster depends on what it breaks
   */
  public record Breakage(
      String name,
      String part,
      Set<ClusterId.Type> types,
      boolean isIsolated,
      ObjIntConsumer<Plane> inPlane,
      ObjIntConsumer<TestCluster> around) {

    private Breakage isolated() {
      return new Breakage(name, part, types, true, inPlane, around);
    }

    private Breakage only(ClusterId.Type type) {
      return new Breakage(name, part, Set.of(type), isIsolated, inPlane, around);
    }
  }

  /** A cluster with each of these faults, at its age in minutes. */
  public record Broken(ClusterId.Type type, Map<Breakage, Integer> faults) {

    public Broken and(Broken other) {
      Map<Breakage, Integer> both = new LinkedHashMap<>(faults);
      both.putAll(other.faults);
      return new Broken(type, both);
    }

    public boolean isIsolated() {
      return faults.keySet().stream().allMatch(Breakage::isIsolated);
    }

    public Cluster cluster() {
      Plane plane = new Plane().add("packageserver", 3).add(CATALOG, 1).add("capi-provider", 1);
      faults.forEach((fault, age) -> fault.inPlane.accept(plane, age));
      TestCluster cluster = type == ClusterId.Type.HOSTED ? hosted(plane) : standalone();
      faults.forEach((fault, age) -> fault.around.accept(cluster, age));
      Cluster built = cluster.cluster();
      return built.fill(
          Input.planned().stream()
              .filter(input -> input.place().isPartOf(type) && !built.readings().containsKey(input))
              .toList(),
          input -> new Reading.Seen(List.of()));
    }

    @Override
    public String toString() {
      return type.kebab()
          + faults.entrySet().stream()
              .map(each -> ", " + each.getKey().name + " for " + each.getValue() + "m")
              .collect(Collectors.joining());
    }
  }

  /** Two faults in different parts of one cluster. */
  public record Pair(Broken first, Broken second) {

    public Broken both() {
      return first.and(second);
    }
  }

  private static final List<Breakage> FAULTS =
      List.of(
          ofPlane(
              "a reboot",
              OPENSHIFT,
              (plane, age) -> plane.holdAfterReboot(OPENSHIFT, age).hold(INGRESS, age, RUNNING)),
          ofPlane(
              "crashing API servers", KUBE, (plane, age) -> plane.run(KUBE, false, age, CRASHING)),
          ofPlane(
              "lost quorum",
              ETCD,
              (plane, age) ->
                  plane.run("etcd-0", false, age, CRASHING).run("etcd-1", false, age, CRASHING)),
          ofPlane("no etcd", ETCD, (plane, age) -> plane.without(ETCD)),
          ofPlane(
              "an API at zero",
              OPENSHIFT,
              (plane, age) ->
                  plane
                      .withoutPods(OPENSHIFT)
                      .editWorkload(OPENSHIFT, "{spec: {replicas: 0}, status: {replicas: 0}}")),
          ofPlane(
              "a lost management node",
              "management",
              (plane, age) -> plane.node("node-2", false, age)),
          ofPlane(
              "no machine provider",
              "capi",
              (plane, age) -> plane.hold("capi-provider", age, Plane.waiting("ImagePullBackOff"))),
          ofPlane(
                  "a catalog that cannot pull",
                  CATALOG,
                  (plane, age) -> plane.hold(CATALOG, age, Plane.waiting("ImagePullBackOff")))
              .isolated(),
          ofPlane(
                  "one pod of three",
                  "packageserver",
                  (plane, age) -> plane.run("packageserver-1", false, age, CRASHING))
              .isolated(),
          said(
              "an unreachable load balancer",
              "Available False KASLoadBalancerNotReachable not reachable"),
          said("a disabled key", "ValidAWSKMSConfig False AWSError DisabledException"),
          said("a broken tunnel", "DataPlaneConnectionAvailable False Down the tunnel is down"),
          said("a wrong client secret", "ValidIDPConfiguration False Invalid wrong client")
              .isolated(),
          around(
                  "a lost bucket",
                  "registry",
                  (cluster, age) ->
                      cluster.operator(
                          "image-registry",
                          age,
                          "Available False Storage the bucket does not exist"))
              .isolated(),
          around(
                  "no way to the internet",
                  "insights",
                  (cluster, age) ->
                      cluster.operator("insights", age, UP, "Degraded True Upload no route"))
              .isolated(),
          around(
              "no DNS",
              "dns",
              (cluster, age) -> cluster.operator("dns", age, "Available False NoPods")),
          around(
                  "a full disk",
                  "nodes",
                  (cluster, age) ->
                      cluster.node(
                          "a-3", conditions(age, "Ready True Up", "DiskPressure True Full")))
              .isolated(),
          around(
              "a silent node",
              "nodes",
              (cluster, age) -> cluster.node("a-1", conditions(age, "Ready Unknown Silent"))),
          around(
              "a pin",
              "routers",
              (cluster, age) ->
                  cluster
                      .ingress(TestCluster.selecting("kubernetes.io/hostname: a-1"))
                      .none(Input.ROUTER_PODS)
                      .router("default", "a-1")
                      .pendingRouter(age)),
          around(
              "a Deployment that the operator does not write",
              "routers",
              (cluster, age) ->
                  cluster.shard(
                      "inner",
                      TestCluster.LOAD_BALANCED,
                      "{metadata: {creationTimestamp: '%s'}}"
                          .formatted(Snapshots.minutesAgo(age)))),
          around(
              "a failing canary",
              "routers",
              (cluster, age) ->
                  cluster.ingress(
                      conditions(
                          age,
                          UP,
                          "CanaryChecksSucceeding False Failing no such host",
                          "Degraded True Canary"))),
          around(
                  "a short pool",
                  "pool",
                  (cluster, age) ->
                      cluster.pool(
                          "b",
                          "{spec: {replicas: 2}, status: {replicas: 0}}",
                          conditions(
                              age,
                              "Ready False Waiting",
                              "AllMachinesReady False WaitingForInfrastructure")))
              .only(ClusterId.Type.HOSTED),
          around(
                  "a zone without the type",
                  "machines",
                  (cluster, age) -> cluster.failedSet("d", 2, NO_SUCH_TYPE))
              .only(ClusterId.Type.STANDALONE)
              .isolated(),
          around("a stalled upgrade", "release", (cluster, age) -> cluster.upgrading(61 + age))
              .only(ClusterId.Type.HOSTED));

  private Fixtures() {}

  public static Broken working(ClusterId.Type type) {
    return new Broken(type, Map.of());
  }

  /** Each fault alone, at each age. */
  public static List<Broken> singles() {
    List<Broken> all = new ArrayList<>();
    for (ClusterId.Type type : ClusterId.Type.values()) {
      of(type)
          .forEach(
              fault ->
                  IntStream.of(AGES).forEach(age -> all.add(new Broken(type, Map.of(fault, age)))));
    }
    return all;
  }

  /** Each ordered pair of faults, at seeded ages. */
  public static List<Pair> pairs() {
    Random random = new Random(SEED);
    List<Pair> all = new ArrayList<>();
    for (ClusterId.Type type : ClusterId.Type.values()) {
      Function<Breakage, Broken> aged =
          fault -> new Broken(type, Map.of(fault, AGES[random.nextInt(AGES.length)]));
      for (Breakage first : of(type)) {
        of(type).stream()
            .filter(second -> !second.part.equals(first.part))
            .forEach(second -> all.add(new Pair(aged.apply(first), aged.apply(second))));
      }
    }
    return all;
  }

  /** The singles, and the pairs as one cluster each. */
  public static List<Broken> all() {
    return Stream.concat(singles().stream(), pairs().stream().map(Pair::both)).toList();
  }

  private static List<Breakage> of(ClusterId.Type type) {
    return FAULTS.stream().filter(fault -> fault.types.contains(type)).toList();
  }

  /** A working guest, with three workers, on this control plane. */
  public static TestCluster hosted(Plane plane) {
    TestCluster cluster =
        TestCluster.of(plane.cluster())
            .edit(
                Input.HOSTED_CLUSTER,
                "demo",
                "{spec: {platform: {type: Agent}, release: {image: 'r.example.com/ocp:4.17.9-multi'}}, status: {version: {history: [{state: Completed}]}}}")
            .pool("a", "{spec: {replicas: 3}, status: {replicas: 3}}")
            .infrastructure();
    Stream.of("a-1", "a-2", "a-3")
        .forEach(
            node ->
                cluster.node(node, "{metadata: {labels: {hypershift.openshift.io/nodePool: a}}}"));
    return serving(cluster);
  }

  private static TestCluster standalone() {
    TestCluster cluster = TestCluster.standalone().runningSet("a", 3);
    Stream.of("master-0", "master-1", "master-2")
        .forEach(node -> cluster.edit(Input.NODES, node, conditions(600, "Ready True Up")));
    return serving(
        cluster
            .add(
                Input.CLUSTER_VERSION,
                "version",
                conditions(600, UP),
                "{status: {history: [{state: Completed}]}}")
            .infrastructure("{status: {infrastructureTopology: SingleReplica}}"));
  }

  private static TestCluster serving(TestCluster cluster) {
    Stream.of("dns", "ingress", "console", "image-registry")
        .forEach(name -> cluster.operator(name, 600, UP));
    return cluster.ingress().router("default", "a-1").router("default", "a-2");
  }

  private static Breakage ofPlane(String name, String part, ObjIntConsumer<Plane> change) {
    return new Breakage(
        name, part, Set.of(ClusterId.Type.HOSTED), false, change, (cluster, age) -> {});
  }

  private static Breakage around(String name, String part, ObjIntConsumer<TestCluster> change) {
    return new Breakage(
        name, part, Set.of(ClusterId.Type.values()), false, (plane, age) -> {}, change);
  }

  /** Sets one condition of the HostedCluster, and keeps the others. */
  private static Breakage said(String name, String condition) {
    String type = condition.substring(0, condition.indexOf(' '));
    return around(
            name,
            type,
            (cluster, age) -> {
              ObjectNode status = Snapshots.json(conditions(age, condition));
              Json.list(
                      cluster.cluster().all(Input.HOSTED_CLUSTER).get(0).json(),
                      "/status/conditions")
                  .stream()
                  .filter(each -> !Json.text(each, "/type").equals(type))
                  .forEach(status.withArray("/status/conditions")::add);
              cluster.edit(Input.HOSTED_CLUSTER, "demo", status.toString());
            })
        .only(ClusterId.Type.HOSTED);
  }
}
