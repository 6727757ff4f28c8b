package io.hcpreconciler.apply.verify;

import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.evidence.Sighting;
import io.hcpreconciler.evidence.Sightings;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How many of an object's replicas are ready. Silent rules prove no cure: they give a new pod ten
 * minutes, and judge a spec whatever runs.
 *
 * @param state WORKING if the goal is met; for most, as {@link Sightings} defines that
 * @param text such as "2 of 2 routers are Ready, on worker-1 and worker-3"
 * @param restarts of each pod, by name: one may crash and be Ready again between two looks
 */
public record Readiness(
    Goal goal, int ready, Sighting.State state, String text, Map<String, Integer> restarts) {
  private static final Set<Kind> KNOWN =
      Set.of(
          Kind.DEPLOYMENT,
          Kind.STATEFUL_SET,
          Kind.INGRESS_CONTROLLER,
          Kind.MACHINE_SET,
          Kind.NODE_POOL,
          Kind.HOSTED_CLUSTER,
          Kind.NODE);

  /** These, with each one unwell that has had a pod restart since the earlier look. */
  public static List<Readiness> since(List<Readiness> earlier, List<Readiness> now) {
    Map<String, Integer> before = new HashMap<>();
    earlier.forEach(each -> before.putAll(each.restarts));
    return now.stream()
        .map(
            each ->
                each.restarts.keySet().stream()
                    .sorted()
                    .filter(
                        pod ->
                            each.restarts.getOrDefault(pod, 0)
                                > before.getOrDefault(pod, Integer.MAX_VALUE))
                    .findFirst()
                    .map(
                        pod ->
                            new Readiness(
                                each.goal,
                                each.ready,
                                Sighting.State.NOT_WORKING,
                                each.text + ", but " + pod + " has crashed again",
                                each.restarts))
                    .orElse(each))
        .toList();
  }

  /** Whether it can be told when such an object is well. */
  public static boolean isKnown(ObjectRef object) {
    return KNOWN.stream().anyMatch(kind -> kind.is(object));
  }

  public static boolean isWorkload(ObjectRef object) {
    return Kind.DEPLOYMENT.is(object) || Kind.STATEFUL_SET.is(object);
  }

  /** The size that a MachineSet or a NodePool is kept at, or above. */
  public static int size(Resource pool) {
    return new NodePool(pool).size().min();
  }

  public boolean well() {
    return state == Sighting.State.WORKING;
  }

  public static List<Readiness> of(ClusterApi api, List<Goal> goals) throws Refused {
    List<Readiness> all = new ArrayList<>();
    for (Goal goal : goals) {
      Optional<Resource> found = api.find(goal.object());
      String condition = goal.condition();
      if (found.isEmpty()) {
        all.add(
            new Readiness(
                goal, 0, Sighting.State.GONE, goal.object().display() + " is gone", Map.of()));
      } else {
        all.add(
            condition == null
                ? of(api, found.get()).towards(goal)
                : saying(goal, found.get(), condition));
      }
    }
    return all;
  }

  private Readiness towards(Goal wanted) {
    Integer enough = wanted.ready();
    return new Readiness(
        wanted,
        ready,
        enough == null
            ? state
            : ready >= enough ? Sighting.State.WORKING : Sighting.State.NOT_WORKING,
        text,
        restarts);
  }

  private static Readiness saying(Goal goal, Resource object, String type) {
    Sighting.State state =
        object.is(type)
            ? Sighting.State.WORKING
            : object.isNot(type) ? Sighting.State.NOT_WORKING : Sighting.State.UNSEEN;
    String status = object.condition(type).map(Condition::status).orElse("Unknown");
    return new Readiness(
        goal,
        object.is(type) ? 1 : 0,
        state,
        "%s has %s=%s".formatted(goal.object().display(), type, SafeText.brief(status)),
        Map.of());
  }

  public static String describe(List<Readiness> all) {
    return all.stream().map(Readiness::text).collect(Collectors.joining("; "));
  }

  /** Whether a MachineSet or a NodePool has a Machine that workloads may run on. */
  public static boolean hasWorkers(ClusterApi api, Resource pool) throws Refused {
    return pool.kind().equals(Kind.NODE_POOL.kind())
        ? count(pool, "/status/replicas") > 0
        : machines(api, pool).stream()
            .anyMatch(machine -> machine.isRunning() || !machine.nodeName().isEmpty());
  }

  /** Reads what the object's sighting rests on, into a snapshot that holds nothing else. */
  private static Readiness of(ClusterApi api, Resource object) throws Refused {
    ObjectRef ref = object.ref();
    Cluster polled =
        new Cluster(api.id(), "", api.now(), Map.of())
            .with(Input.of(ref.knownKind()).get(0), List.of(object));
    return switch (ref.knownKind()) {
      case DEPLOYMENT, STATEFUL_SET -> workload(api, polled, new Workload(object));
      case INGRESS_CONTROLLER -> routers(api, polled, object);
      case MACHINE_SET -> machineSet(api, polled, object);
      case NODE_POOL -> nodes(polled, object, count(object, "/status/replicas"));
      case HOSTED_CLUSTER -> saying(polled, object, "Available");
      case NODE -> saying(polled, object, "Ready");
      default -> throw new IllegalArgumentException("no readiness is known of " + ref.display());
    };
  }

  /**
   * @param ifWell the text, unless the sighting has something to object
   */
  private static Readiness judged(
      Cluster polled, Resource object, int ready, String ifWell, List<Pod> pods) {
    Sighting sighting = new Sightings(polled).of(object.ref());
    return new Readiness(
        Goal.working(object.ref()),
        ready,
        sighting.state(),
        sighting.isWorking() ? ifWell : sighting.why(),
        restarts(pods));
  }

  private static Readiness saying(Cluster polled, Resource object, String condition) {
    String text = object.ref().display() + " is " + condition;
    return judged(polled, object, object.is(condition) ? 1 : 0, text, List.of());
  }

  private static Readiness workload(ClusterApi api, Cluster polled, Workload workload)
      throws Refused {
    Resource object = workload.resource();
    List<Pod> pods = pods(api, object).stream().filter(workload::owns).toList();
    int ready = (int) pods.stream().filter(Pod::isReady).count();
    return judged(
        withPods(api, polled, Input.CONTROL_PLANE_PODS, pods),
        object,
        ready,
        "%d of %d %s pods are Ready".formatted(ready, workload.replicas(), object.name()),
        pods);
  }

  private static Readiness routers(ClusterApi api, Cluster polled, Resource controller)
      throws Refused {
    Optional<Resource> deployment =
        api.find(
            Kind.DEPLOYMENT.ref(
                controller.api(),
                Input.ROUTER_DEPLOYMENTS.namespace(),
                IngressController.deploymentOf(controller.name())));
    List<Pod> pods = deployment.isEmpty() ? List.of() : pods(api, deployment.get());
    List<String> nodes = pods.stream().filter(Pod::isReady).map(Pod::nodeName).sorted().toList();
    return judged(
        withPods(api, polled, Input.ROUTER_PODS, pods)
            .with(Input.ROUTER_DEPLOYMENTS, deployment.stream().toList()),
        controller,
        nodes.size(),
        "%d of %d routers are Ready%s"
            .formatted(
                nodes.size(),
                pods.size(),
                nodes.isEmpty() ? "" : ", on " + String.join(", ", nodes)),
        pods);
  }

  /** The nodes matter only once a pod says that it is Ready. */
  private static Cluster withPods(ClusterApi api, Cluster polled, Input input, List<Pod> pods)
      throws Refused {
    Cluster with = polled.with(input, pods.stream().map(Pod::resource).toList());
    if (pods.stream().noneMatch(Pod::isReady)) {
      return with;
    }
    Api server = pods.get(0).resource().api();
    return with.with(
        server == Api.MANAGEMENT ? Input.MANAGEMENT_NODES : Input.NODES,
        api.list(server, Kind.NODE, "", Map.of()));
  }

  private static Map<String, Integer> restarts(List<Pod> pods) {
    return pods.stream()
        .collect(
            Collectors.toMap(
                Pod::name,
                pod -> pod.containers().stream().mapToInt(Container::restarts).sum(),
                Integer::max));
  }

  private static Readiness machineSet(ClusterApi api, Cluster polled, Resource set) throws Refused {
    List<Machine> machines =
        machines(api, set).stream()
            .filter(machine -> !machine.resource().isBeingDeleted())
            .toList();
    Set<String> names =
        machines.stream()
            .map(Machine::nodeName)
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toSet());
    List<Resource> nodes =
        names.isEmpty() ? List.of() : api.list(set.api(), Kind.NODE, "", Map.of());
    return nodes(
        polled
            .with(Input.MACHINES, machines.stream().map(Machine::resource).toList())
            .with(Input.NODES, nodes),
        set,
        (int)
            nodes.stream().filter(node -> names.contains(node.name()) && node.is("Ready")).count());
  }

  private static Readiness nodes(Cluster polled, Resource pool, int ready) {
    String text =
        ready == 0
            ? pool.name() + " has no Machines"
            : "%d of %d Nodes of %s are Ready".formatted(ready, ready, pool.name());
    return judged(polled, pool, ready, text, List.of());
  }

  private static List<Pod> pods(ClusterApi api, Resource workload) throws Refused {
    return api
        .list(
            workload.api(),
            Kind.POD,
            workload.namespace(),
            Json.strings(workload.json(), "/spec/selector/matchLabels"))
        .stream()
        .map(Pod::new)
        .filter(pod -> !pod.isTerminating() && !pod.isFinished())
        .toList();
  }

  private static List<Machine> machines(ClusterApi api, Resource set) throws Refused {
    return api.list(set.api(), Kind.MACHINE, set.namespace(), Map.of()).stream()
        .map(Machine::new)
        .filter(machine -> machine.machineSet().equals(set.name()))
        .toList();
  }

  private static int count(Resource object, String pointer) {
    return Json.integer(object.json(), pointer).orElse(0);
  }
}
