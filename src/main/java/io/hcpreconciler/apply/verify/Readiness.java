package io.hcpreconciler.apply.verify;

import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How many of an object's replicas are ready. Silent rules prove no cure: they give a new pod ten
 * minutes, and judge a spec whatever runs.
 *
 * @param well whether all are ready, and nothing is still rolling out
 * @param text such as "2 of 2 routers are Ready, on worker-1 and worker-3"
 * @param restarts of each pod, by name: one may crash and be Ready again between two looks
 */
public record Readiness(
    ObjectRef object, int ready, boolean well, String text, Map<String, Integer> restarts) {
  private static final Set<Kind> KNOWN =
      Set.of(
          Kind.DEPLOYMENT,
          Kind.STATEFUL_SET,
          Kind.INGRESS_CONTROLLER,
          Kind.MACHINE_SET,
          Kind.NODE_POOL,
          Kind.HOSTED_CLUSTER,
          Kind.NODE);

  private Readiness(ObjectRef object, int ready, boolean well, String text) {
    this(object, ready, well, text, Map.of());
  }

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
                                each.object,
                                each.ready,
                                false,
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

  /**
   * What must be well for a cure: what the steps are for, and the routers that a patch makes room
   * for. Any other symptom may have a second cause, so it never decides on a cure or a rollback.
   */
  public static List<ObjectRef> watched(Finding finding, List<Finding> symptoms) {
    boolean patches = finding.steps().stream().anyMatch(step -> step.asPatch().isPresent());
    Stream<Finding> unplaced =
        symptoms.stream()
            .filter(symptom -> patches && RuleInfo.matches("placement", symptom.rule()));
    return Stream.concat(
            Action.of(finding).stream().map(action -> action.watched(finding)),
            Stream.concat(Stream.of(finding), unplaced)
                .map(Finding::object)
                .filter(Kind.INGRESS_CONTROLLER::is))
        .distinct()
        .toList();
  }

  public static List<Readiness> of(ClusterApi api, List<ObjectRef> objects) throws Refused {
    List<Readiness> all = new ArrayList<>();
    for (ObjectRef object : objects) {
      Optional<Resource> found = api.find(object);
      all.add(
          found.isEmpty()
              ? new Readiness(object, 0, false, object.display() + " is gone")
              : of(api, object, found.get()));
    }
    return all;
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

  private static Readiness of(ClusterApi api, ObjectRef ref, Resource object) throws Refused {
    return switch (ref.knownKind()) {
      case DEPLOYMENT, STATEFUL_SET -> workload(api, new Workload(object));
      case INGRESS_CONTROLLER -> routers(api, object);
      case MACHINE_SET -> machineSet(api, object);
      case NODE_POOL -> nodes(object, count(object, "/status/replicas"), true);
      case HOSTED_CLUSTER -> {
        boolean available = object.is("Available");
        yield new Readiness(
            ref,
            available ? 1 : 0,
            available && object.isObserved(),
            ref.display() + (available ? " is Available" : " is not Available"));
      }
      case NODE -> {
        boolean ready = new Node(object).isReady();
        yield new Readiness(
            ref, ready ? 1 : 0, ready, ref.display() + (ready ? " is Ready" : " is not Ready"));
      }
      default -> throw new IllegalArgumentException("no readiness is known of " + ref.display());
    };
  }

  private static Readiness workload(ClusterApi api, Workload workload) throws Refused {
    Resource object = workload.resource();
    List<Pod> pods = pods(api, object).stream().filter(workload::owns).toList();
    int ready = (int) pods.stream().filter(Pod::isReady).count();
    return new Readiness(
        object.ref(),
        ready,
        ready >= workload.replicas(),
        "%d of %d %s pods are Ready".formatted(ready, workload.replicas(), object.name()),
        restarts(pods));
  }

  private static Readiness routers(ClusterApi api, Resource controller) throws Refused {
    Optional<Resource> found =
        api.find(
            Kind.DEPLOYMENT.ref(
                controller.api(),
                Input.ROUTER_DEPLOYMENTS.namespace(),
                IngressController.deploymentOf(controller.name())));
    if (found.isEmpty()) {
      return new Readiness(
          controller.ref(), 0, false, controller.ref().display() + " has no routers");
    }
    Resource deployment = found.get();
    List<Pod> pods = pods(api, deployment);
    List<String> nodes = pods.stream().filter(Pod::isReady).map(Pod::nodeName).sorted().toList();
    int wanted = new Workload(deployment).replicas();
    // Old routers that are still Ready say nothing of the new spec.
    boolean rolledOut =
        controller.isObserved()
            && deployment.isObserved()
            && count(deployment, "/status/updatedReplicas") == wanted
            && pods.size() == wanted;
    return new Readiness(
        controller.ref(),
        nodes.size(),
        rolledOut && nodes.size() == wanted,
        "%d of %d routers are Ready%s"
            .formatted(
                nodes.size(), wanted, nodes.isEmpty() ? "" : ", on " + String.join(", ", nodes)),
        restarts(pods));
  }

  private static Map<String, Integer> restarts(List<Pod> pods) {
    return pods.stream()
        .collect(
            Collectors.toMap(
                Pod::name,
                pod -> pod.containers().stream().mapToInt(Container::restarts).sum(),
                Integer::max));
  }

  private static Readiness machineSet(ClusterApi api, Resource set) throws Refused {
    List<Machine> machines =
        machines(api, set).stream()
            .filter(machine -> !machine.resource().isBeingDeleted())
            .toList();
    Set<String> names =
        machines.stream()
            .map(Machine::nodeName)
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toSet());
    long ready =
        names.isEmpty()
            ? 0
            : api.list(set.api(), Kind.NODE, "", Map.of()).stream()
                .filter(node -> names.contains(node.name()) && node.is("Ready"))
                .count();
    return nodes(set, (int) ready, machines.size() == size(set));
  }

  private static Readiness nodes(Resource pool, int ready, boolean settled) {
    int wanted = size(pool);
    return new Readiness(
        pool.ref(),
        ready,
        settled && ready >= wanted,
        wanted == 0
            ? pool.name() + (settled ? " has no Machines" : " still has Machines")
            : "%d of %d Nodes of %s are Ready"
                .formatted(ready, Math.max(ready, wanted), pool.name()));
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
