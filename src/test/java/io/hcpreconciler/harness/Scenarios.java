package io.hcpreconciler.harness;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the planes into known states. Each method returns once its state has settled. */
public final class Scenarios {
  private Scenarios() {}

  /** The management plane as a healthy cluster named {@code management}, with three zones. */
  public static ControlPlane management() {
    ControlPlane plane = Planes.management();
    if (isEmpty(plane)) {
      for (String zone : List.of("a", "b", "c")) {
        plane.create(
            OpenShift.node("host-" + zone, "worker", "zone-" + zone, Hosted.UPTIME.plusMinutes(1)));
      }
      plane.create(OpenShift.infrastructure("management", "None", "HighlyAvailable"));
      startRouters(plane, "HostNetwork", 2, 0);
    }
    return plane;
  }

  /** The guest plane as a healthy cluster of three workers, unless it has been set up already. */
  public static ControlPlane guest() {
    ControlPlane plane = Planes.guest();
    return isEmpty(plane) ? guest(plane, "worker-1", "worker-2", "worker-3") : plane;
  }

  /** Makes an empty plane a guest with these workers. The first two have the routers. */
  public static ControlPlane guest(ControlPlane plane, String... workers) {
    int placed = Math.min(2, workers.length);
    plane.create(OpenShift.infrastructure(plane.name(), "None", "External"));
    Stream.of(workers).limit(placed).map(OpenShift::worker).forEach(plane::create);
    startRouters(plane, "HostNetwork", placed, 2 - placed);
    Stream.of(workers).skip(placed).map(OpenShift::worker).forEach(plane::create);
    return plane;
  }

  /** Has the operator name its releases, without which no upgrade is known to go. */
  public static void supportReleases() {
    ControlPlane plane = management();
    plane.namespaces("hypershift");
    plane.create(
        Manifests.object(
            Kind.CONFIG_MAP,
            "hypershift",
            "supported-versions",
            "data: {supported-versions: '{\"versions\": [\"4.18\", \"4.17\"]}'}"));
  }

  public static Hosted healthy(String namespace, String name) {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    return new Hosted(namespace, name).install();
  }

  /**
   * See {@link Hosted#reboot}. It has no budgets, so evicting the openshift-apiserver pod cures it.
   */
  public static Hosted rebooted(String namespace, String name) {
    return healthy(namespace, name).reboot();
  }

  /** Ignition and OAuthServer are published as LoadBalancer, so the install never began. */
  public static Hosted balanced(String namespace, String name) {
    return new Hosted(namespace, name)
        .publish("Ignition", "LoadBalancer")
        .publish("OAuthServer", "LoadBalancer")
        .declare();
  }

  /**
   * Routers pinned to {@code worker-1}, on an empty guest plane. Healthy clusters use {@link
   * Planes#guest}, so pass {@link Planes#secondGuest} if the test has those too.
   */
  public static Hosted pinned(String namespace, String name, ControlPlane guest) {
    Planes.warmUp(Planes.Role.MANAGEMENT);
    pinRouters(guest(guest, "worker-1", "worker-2", "worker-3"), "worker-1");
    return new Hosted(namespace, name).version("4.14.10").guest(guest).install();
  }

  /**
   * Pins two running routers to the node of one of them. The rollout sticks: the old router holds
   * the node's ports, and the new one is unschedulable.
   */
  public static void pinRouters(ControlPlane plane, String node) {
    JsonNode survivor =
        plane.awaitPods(OpenShift.ROUTERS, 2, 0).stream()
            .filter(pod -> pod.at("/spec/nodeName").asString("").equals(node))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(node + " has no router"));
    // Otherwise the rollout ends either old router first, and settles in one of two states.
    plane.patch(
        survivor, "metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: '1'}}");
    plane.patch(
        plane.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default"),
        """
        spec:
          nodePlacement:
            nodeSelector:
              matchLabels: {kubernetes.io/hostname: "%s"}
            tolerations:
            - {key: kubernetes.io/hostname, operator: Exists, effect: NoSchedule}
        """
            .formatted(node));
    awaitRouters(plane, 1, 1);
  }

  /** The standalone plane as cluster {@code demo}, whose m4.xlarge workers fail in us-west-2d. */
  public static ControlPlane zoneUnsupported() {
    return zoneUnsupported("demo", "m4.xlarge", "us-west-2a", "us-west-2d");
  }

  /**
   * Three masters, a worker in the good zone and two failed in the bad one. A router is pending.
   */
  public static ControlPlane zoneUnsupported(
      String name, String instanceType, String goodZone, String badZone) {
    ControlPlane plane = Planes.standalone();
    plane.namespaces(OpenShift.MACHINE_API);
    plane.create(OpenShift.infrastructure(name, "AWS", "HighlyAvailable"));
    IntStream.range(0, 3)
        .forEach(
            i ->
                plane.create(
                    OpenShift.node(name + "-master-" + i, "master", goodZone, OpenShift.LONG_AGO)));
    plane.machines().withhold(instanceType, badZone, List.of(goodZone));
    plane.create(OpenShift.machineSet(name, goodZone, instanceType, 1));
    plane.create(OpenShift.machineSet(name, badZone, instanceType, 2));
    Wait.until(
        "the Machines are launched",
        () ->
            plane.list(Kind.MACHINE_SET, OpenShift.MACHINE_API).stream()
                .allMatch(set -> set.at("/status/replicas").equals(set.at("/spec/replicas"))));
    startRouters(plane, "LoadBalancerService", 1, 1);
    return plane;
  }

  /**
   * Clusters {@code c-000}, {@code c-001} and so on, of four pods each, that share the guest plane.
   *
   * @param rebooted picks, by index, those that are stuck after a reboot
   */
  public static List<Hosted> fleet(String namespace, int size, IntPredicate rebooted) {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    List<Hosted> fleet =
        install(
            IntStream.range(0, size)
                .mapToObj(i -> new Hosted(namespace, "c-%03d".formatted(i)))
                .toList());
    List<Hosted> stuck = IntStream.range(0, size).filter(rebooted).mapToObj(fleet::get).toList();
    stuck.forEach(Hosted::stickAfterReboot);
    stuck.forEach(Hosted::awaitWorkloadStatus);
    return fleet;
  }

  /** Installs clusters side by side, which is quicker than one by one. */
  public static List<Hosted> install(List<Hosted> clusters) {
    management();
    clusters.forEach(Hosted::create);
    clusters.forEach(Hosted::awaitInstalled);
    return clusters;
  }

  /** Waits for just that many routers, and for the statuses that count them. */
  public static void awaitRouters(ControlPlane plane, int ready, int unschedulable) {
    plane.awaitPods(OpenShift.ROUTERS, ready, unschedulable);
    awaitWorkloadStatus(plane, OpenShift.ROUTERS);
    Wait.until(
        "the IngressControllers count " + ready + " routers",
        () -> {
          List<ObjectNode> controllers =
              plane.list(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR);
          return controllers.stream().allMatch(Scenarios::isObserved)
              && sum(controllers, "/status/availableReplicas") == ready;
        });
  }

  /** Waits until the workloads' statuses have caught up with their pods. */
  static void awaitWorkloadStatus(ControlPlane plane, String namespace) {
    Wait.until(
        "the workloads in " + namespace + " count their pods",
        () -> {
          List<ObjectNode> pods = plane.list(Kind.POD, namespace);
          List<ObjectNode> workloads =
              Stream.of(Kind.DEPLOYMENT, Kind.STATEFUL_SET)
                  .flatMap(kind -> plane.list(kind, namespace).stream())
                  .toList();
          return workloads.stream().allMatch(Scenarios::isObserved)
              && sum(workloads, "/status/replicas") == pods.size()
              && sum(workloads, "/status/availableReplicas")
                  == pods.stream().filter(Manifests::isReady).count()
              && plane.list(Kind.DISRUPTION_BUDGET, namespace).stream()
                  .allMatch(budget -> isCounted(budget, pods));
        });
  }

  private static boolean isCounted(JsonNode budget, List<ObjectNode> pods) {
    String app = budget.at("/spec/selector/matchLabels/app").asString("");
    return isObserved(budget)
        && budget.at("/status/currentHealthy").asInt(0)
            == pods.stream()
                .filter(pod -> Manifests.label(pod, "app").equals(app) && Manifests.isReady(pod))
                .count();
  }

  private static boolean isObserved(JsonNode object) {
    return object.at("/status/observedGeneration").equals(object.at("/metadata/generation"));
  }

  private static int sum(List<ObjectNode> objects, String field) {
    return objects.stream().mapToInt(object -> object.at(field).asInt(0)).sum();
  }

  private static boolean isEmpty(ControlPlane plane) {
    return plane.find(Kind.INFRASTRUCTURE, "", "cluster").isEmpty();
  }

  private static void startRouters(
      ControlPlane plane, String strategy, int ready, int unschedulable) {
    plane.namespaces(OpenShift.INGRESS_OPERATOR, OpenShift.ROUTERS);
    plane.create(OpenShift.ingressController("default", strategy));
    awaitRouters(plane, ready, unschedulable);
  }
}
