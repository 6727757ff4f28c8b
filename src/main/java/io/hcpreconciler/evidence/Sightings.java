package io.hcpreconciler.evidence;

import static io.hcpreconciler.evidence.Sighting.State.CHANGING;
import static io.hcpreconciler.evidence.Sighting.State.GONE;
import static io.hcpreconciler.evidence.Sighting.State.NOT_WORKING;
import static io.hcpreconciler.evidence.Sighting.State.UNSEEN;
import static io.hcpreconciler.evidence.Sighting.WORKING;
import static io.hcpreconciler.evidence.Sighting.unless;

import com.google.common.base.Suppliers;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.DaemonSet;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.MachineSet;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Route;
import io.hcpreconciler.objects.Service;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.objects.Volume;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one snapshot shows to be working. No threshold, rule or waiver counts here. */
public final class Sightings {

  /** A cluster works without these, and one with no way to the internet has them fail for good. */
  private static final Set<String> OPTIONAL_OPERATORS =
      Set.of("insights", "openshift-samples", "marketplace");

  private static final List<Input> CONTROL_PLANE =
      List.of(
          Input.CONTROL_PLANE_STATEFUL_SETS,
          Input.CONTROL_PLANE_DEPLOYMENTS,
          Input.CONTROL_PLANE_PODS);

  private static final List<Input> AROUND_IT =
      List.of(
          Input.HOSTED_CLUSTER,
          Input.CLUSTER_VERSION,
          Input.NODE_POOLS,
          Input.NODES,
          Input.CLUSTER_OPERATORS,
          Input.INGRESS_CONTROLLERS);

  private final Cluster cluster;
  private final Supplier<Map<Optional<Pod.Owner>, List<Pod>>> byOwner =
      Suppliers.memoize(
          () -> pods(Input.CONTROL_PLANE_PODS).collect(Collectors.groupingBy(Pod::owner)));

  public Sightings(Cluster cluster) {
    this.cluster = cluster;
  }

  /** The control plane, and every worker, operator and router that exists. */
  public Sighting ofCluster() {
    Sighting own = cluster.id().isHosted() ? ofControlPlane() : WORKING;
    return AROUND_IT.stream()
        .filter(input -> input.place().isPartOf(cluster.id().type()))
        .map(this::ofAll)
        .reduce(own, Sighting::and);
  }

  /** etcd and both API servers exist, and every component has its Ready pods on Ready nodes. */
  public Sighting ofControlPlane() {
    Sighting whole = CONTROL_PLANE.stream().map(this::ofAll).reduce(WORKING, Sighting::and);
    if (cluster.hostedCluster().filter(SharedRouters::needsSharedIngress).isPresent()) {
      whole = whole.and(seen(Input.SHARED_INGRESS_DEPLOYMENTS));
    }
    if (!cluster.has(Input.CONTROL_PLANE_PODS)) {
      return whole;
    }
    Set<String> running =
        pods(Input.CONTROL_PLANE_PODS).map(Pod::component).collect(Collectors.toSet());
    return cluster.hostedCluster().stream()
        .flatMap(hosted -> hosted.essentialComponents().stream())
        .map(name -> unless(running.contains(name), UNSEEN, "no pod of " + name + " was seen"))
        .reduce(whole.and(seen(Input.MANAGEMENT_NODES)), Sighting::and);
  }

  /** What a source has skipped as healthy counts as working, since it saw that for itself. */
  public Sighting of(ObjectRef object) {
    Optional<Resource> found = cluster.find(object);
    if (found.isPresent()) {
      return of(found.get());
    }
    return Stream.of(Input.values())
        .filter(input -> holds(input, object))
        .findFirst()
        .map(
            input ->
                cluster.has(input)
                    ? new Sighting(GONE, object.display() + " is gone")
                    : seen(input))
        .orElseGet(() -> new Sighting(UNSEEN, object.display() + " was not read"));
  }

  /** Whether an input was read, or was skipped because nothing points at a fault there. */
  public Sighting seen(Input input) {
    Reading reading = cluster.reading(input);
    return reading instanceof Reading.Skipped
        ? WORKING
        : reading.whyUnseen().map(why -> new Sighting(UNSEEN, why)).orElse(WORKING);
  }

  public static boolean isOptional(Resource object) {
    return Kind.CLUSTER_OPERATOR.is(object.ref()) && OPTIONAL_OPERATORS.contains(object.name());
  }

  private boolean holds(Input input, ObjectRef object) {
    String namespace =
        input.place() == Input.Place.CONTROL_PLANE
            ? cluster.hostedCluster().map(HostedCluster::controlPlaneNamespace).orElse("")
            : input.namespace();
    return input.kind().is(object)
        && input.place().isPartOf(cluster.id().type())
        && (object.api() == Api.MANAGEMENT) == (input.place().compareTo(Input.Place.CLUSTER) < 0)
        && (namespace.isEmpty() || namespace.equals(object.namespace()));
  }

  private Sighting ofAll(Input input) {
    return cluster.ifSeen(input).stream()
        .filter(each -> !isOptional(each))
        // A workload answers for its pods, and a Job's need not be Ready.
        .filter(each -> input != Input.CONTROL_PLANE_PODS || standsAlone(new Pod(each)))
        .map(this::of)
        .reduce(seen(input), Sighting::and);
  }

  private boolean standsAlone(Pod pod) {
    return !pod.isFinished()
        && !pod.isTerminating()
        && pod.owner()
            .filter(owner -> owner.kind().equals("Job") || owner.replacesPods())
            .isEmpty();
  }

  private Sighting of(Resource object) {
    String name = object.ref().display();
    return switch (object.ref().knownKind()) {
      case DEPLOYMENT, STATEFUL_SET -> workload(new Workload(object));
      case POD -> unless(isServing(new Pod(object)), NOT_WORKING, name + " is not Ready");
      case NODE -> says(object, "Ready");
      case API_SERVICE -> says(object, "Available");
      // A policy has no state, so what it held up has to work.
      case NETWORK_POLICY -> ofAll(Input.HOSTED_CLUSTER).and(ofAll(Input.NODE_POOLS));
      case CLUSTER_OPERATOR -> says(object, "Available").and(denies(object, "Degraded"));
      case HOSTED_CLUSTER, CLUSTER_VERSION ->
          says(object, "Available")
              .and(
                  unless(
                      cluster.changingSince().isEmpty() && object.isObserved(),
                      CHANGING,
                      name + " is moving to a release"));
      case NODE_POOL -> pool(new NodePool(object));
      case MACHINE_SET -> machines(new MachineSet(object));
      case MACHINE -> unless(isUp(new Machine(object)), NOT_WORKING, name + " has no Ready node");
      case INGRESS_CONTROLLER ->
          routers(new IngressController(object)).and(denies(object, "Degraded"));
      case DAEMON_SET ->
          unless(new DaemonSet(object).ready() > 0, NOT_WORKING, name + " has no Ready pod");
      case SERVICE ->
          unless(!new Service(object).awaitsLoadBalancer(), NOT_WORKING, name + " has no address");
      case ROUTE -> unless(new Route(object).isAdmitted(), NOT_WORKING, name + " is not admitted");
      case VOLUME_CLAIM ->
          unless(!Volume.boundTo(object).isEmpty(), NOT_WORKING, name + " is not bound");
      case MACHINE_CONFIG_POOL -> says(object, "Updated").and(denies(object, "Degraded"));
      // It stands for the cluster's nodes. The other kinds have no job that could be seen.
      case INFRASTRUCTURE -> ofAll(Input.NODES);
      default -> WORKING;
    };
  }

  private Sighting workload(Workload workload) {
    if (Set.of(Input.OPERATOR_DEPLOYMENTS.namespace(), SharedRouters.NAMESPACE)
        .contains(workload.resource().namespace())) {
      return unless(
          workload.isReady() && !workload.hasNoReadyPod(),
          NOT_WORKING,
          workload.name() + " is not Ready");
    } else if (workload.replicas() == 0) {
      return unless(workload.mayRest(), NOT_WORKING, workload.name() + " is scaled to zero");
    }
    return replicas(
            workload.name(),
            workload.replicas(),
            Input.CONTROL_PLANE_PODS,
            byOwner.get().getOrDefault(Optional.of(workload.asOwner()), List.of()))
        .and(rolledOut(workload));
  }

  private Sighting routers(IngressController controller) {
    RouterDeployment written = new RouterDeployment(cluster, controller);
    Optional<Workload> deployment = written.find().map(Workload::new);
    List<String> differences = written.differences();
    boolean isUsable =
        !controller.resource().isNot(IngressController.ADMITTED)
            && controller.selectorFlaws().isEmpty()
            && controller.flaws().isEmpty();
    return replicas(
            written.name(),
            controller.replicas().orElse(deployment.map(Workload::replicas).orElse(1)),
            Input.ROUTER_PODS,
            pods(Input.ROUTER_PODS).filter(controller::owns).toList())
        .and(
            unless(
                isUsable,
                NOT_WORKING,
                "the ingress operator cannot use the spec of " + controller.name()))
        .and(
            unless(
                controller.resource().isObserved(),
                CHANGING,
                controller.name() + " has a new spec"))
        .and(controller.isStored() ? seen(Input.ROUTER_DEPLOYMENTS) : WORKING)
        .and(
            unless(
                differences.isEmpty(),
                deployment.isEmpty() ? NOT_WORKING : CHANGING,
                "the Deployment " + written.name() + " " + Words.list(differences)))
        .and(deployment.map(Sightings::rolledOut).orElse(WORKING));
  }

  private Sighting replicas(String name, int wanted, Input input, List<Pod> pods) {
    long ready = pods.stream().filter(this::isServing).count();
    int total = Math.max(wanted, pods.size());
    Sighting.State lack = ready < wanted ? NOT_WORKING : CHANGING;
    return cluster.has(input)
        ? unless(ready >= total, lack, "%d of %d %s pods are Ready".formatted(ready, total, name))
        : seen(input);
  }

  private static Sighting rolledOut(Workload workload) {
    return unless(
        workload.isRolledOut(), CHANGING, workload.name() + " has not finished its rollout");
  }

  private static Sighting pool(NodePool pool) {
    String name = "NodePool " + pool.name();
    boolean hasNone = !pool.hasMachines() || pool.size().max() == 0;
    return unless(
            pool.missingNodes() == 0,
            NOT_WORKING,
            name + " lacks " + Words.count(pool.missingNodes(), "node"))
        .and(unless(hasNone || pool.nodes().isPresent(), UNSEEN, name + " has no status"))
        .and(unless(hasNone || pool.updatingSince().isEmpty(), CHANGING, name + " is updating"));
  }

  private Sighting machines(MachineSet set) {
    List<Machine> own =
        cluster.ifSeen(Input.MACHINES).stream()
            .map(Machine::new)
            .filter(
                each -> each.machineSet().equals(set.name()) && !each.resource().isBeingDeleted())
            .toList();
    long up = own.stream().filter(this::isUp).count();
    int total = Math.max(set.replicas(), own.size());
    return cluster.has(Input.MACHINES)
        ? unless(
            up >= total,
            NOT_WORKING,
            "%d of %d Nodes of %s are Ready".formatted(up, total, set.name()))
        : seen(Input.MACHINES);
  }

  private boolean isUp(Machine machine) {
    return cluster.ifSeen(Input.NODES).stream()
        .anyMatch(node -> node.name().equals(machine.nodeName()) && node.is("Ready"));
  }

  /** A pod whose node is merely missing from the input is believed. */
  private boolean isServing(Pod pod) {
    return pod.isReady()
        && cluster
            .ifSeen(pod.resource().api() == Api.MANAGEMENT ? Input.MANAGEMENT_NODES : Input.NODES)
            .stream()
            .noneMatch(node -> node.name().equals(pod.nodeName()) && !new Node(node).isReady());
  }

  private Stream<Pod> pods(Input input) {
    return cluster.ifSeen(input).stream()
        .map(Pod::new)
        .filter(pod -> !pod.isFinished() && !pod.isTerminating());
  }

  private static Sighting says(Resource object, String type) {
    Sighting.State otherwise = object.condition(type).isPresent() ? NOT_WORKING : UNSEEN;
    return unless(object.is(type), otherwise, object.ref().display() + " is not " + type);
  }

  private static Sighting denies(Resource object, String type) {
    return unless(!object.is(type), NOT_WORKING, object.ref().display() + " is " + type);
  }
}
