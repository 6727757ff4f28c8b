package io.hcpreconciler.scheduling.routers;

import com.google.common.base.Suppliers;
import io.hcpreconciler.evidence.RouterDeployment;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.scheduling.HostPorts;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.scheduling.Resident;
import io.hcpreconciler.scheduling.Scheduler;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The routers that one IngressController's spec asks for. They are placed afresh, as if none of
 * them ran yet: so a rollout under way changes nothing, and an old pod hides no broken spec.
 */
public final class Routers {
  /** What a rule declares in order to place routers, and to know of workers that are coming. */
  public static final Set<Input> INPUTS =
      Set.of(
          Input.INGRESS_CONTROLLERS,
          Input.NODES,
          Input.INFRASTRUCTURE,
          Input.INGRESS_CONFIG,
          Input.ROUTER_DEPLOYMENTS,
          Input.ROUTER_PODS,
          Input.PODS,
          Input.NODE_POOLS,
          Input.MACHINES);

  private final RouterSite site;
  private final IngressController controller;
  private final RouterTemplate template;
  private final PodSpec pod;
  private final Supplier<Placement> placement = Suppliers.memoize(() -> placeOn(nodes()));
  private final Supplier<HostPorts> ports = Suppliers.memoize(() -> HostPorts.of(pod()));
  private final Supplier<BitSet> selected = Suppliers.memoize(() -> nodesThat(pod().selection()));
  private final Supplier<Instant> created =
      Suppliers.memoize(() -> controller().resource().created().orElse(Instant.MAX));
  private final Supplier<Vacancies> vacancies = Suppliers.memoize(this::findVacancies);

  /**
   * The nodes that could take a router and have none of this controller's.
   *
   * @param nodes by their place in {@link #nodes}
   * @param needed how many routers are not on such a node yet
   */
  public record Vacancies(BitSet nodes, int needed) {}

  public Routers(Cluster cluster, IngressController controller) {
    this(new RouterSite(cluster), controller);
  }

  Routers(RouterSite site, IngressController controller) {
    this.site = site;
    this.controller = controller;
    this.template = new RouterTemplate(site, controller);
    this.pod = template.pod();
  }

  /**
   * Those of every controller that wants any, and whose selector and domain the operator accepts.
   */
  public static List<Routers> in(Cluster cluster) {
    return new RouterSite(cluster).all();
  }

  /** The same controller's routers in another snapshot, such as a patched one. */
  public Routers on(Cluster other) {
    return new Routers(
        site.on(other),
        other.find(controller.resource().ref()).map(IngressController::new).orElse(controller));
  }

  /** The other controllers that want one of these routers' ports on one of their nodes. */
  public List<Routers> rivals() {
    return site.all().stream().filter(this::competesWith).toList();
  }

  public boolean competesWith(Routers other) {
    return !ports().sharedWith(other.ports()).isEmpty()
        && !other.controller.name().equals(controller.name())
        && selected.get().intersects(other.selected.get());
  }

  /** Its controller's, or the end of time for a manifest. */
  public Instant created() {
    return created.get();
  }

  public HostPorts ports() {
    return ports.get();
  }

  public Vacancies vacancies() {
    return vacancies.get();
  }

  /** How many of its vacancies a rival's routers need, since they have too few others. */
  public int mustYieldTo(Routers rival) {
    Vacancies theirs = rival.vacancies();
    int shared = vacanciesSharedWith(rival).cardinality();
    return Math.min(shared, Math.max(0, theirs.needed() - (theirs.nodes().cardinality() - shared)));
  }

  public BitSet vacanciesSharedWith(Routers rival) {
    BitSet both = (BitSet) rival.vacancies().nodes().clone();
    both.and(vacancies().nodes());
    return both;
  }

  public IngressController controller() {
    return controller;
  }

  public PodSpec pod() {
    return pod;
  }

  /** 1 where {@link #doubt} says that it is not known. */
  public int replicas() {
    return template.replicas().orElse(1);
  }

  /** Why not even what the controller asks for is known. */
  public Optional<String> doubt() {
    return template.doubt();
  }

  /** Why no change to its spec would reach the routers. */
  public Optional<String> obstacle(Duration stuckAfter) {
    RouterDeployment deployment = new RouterDeployment(site.cluster(), controller);
    return site.refusalOf(controller)
        .map(why -> "the ingress operator does not admit the IngressController: " + why)
        .or(() -> controller.flaws().stream().findFirst())
        .or(
            () ->
                deployment.isOverdue(stuckAfter)
                    ? Optional.of("the ingress operator does not update " + deployment.name())
                    : Optional.empty());
  }

  public Duration progressDeadline() {
    return template.progressDeadline();
  }

  public List<Node> nodes() {
    return site.nodes();
  }

  public Placement place() {
    return placement.get();
  }

  public Placement placeOn(List<Node> nodes) {
    return Scheduler.place(pod, replicas(), nodes, neighbours());
  }

  /** The placement if these other routers were not there. */
  public Placement placeWithout(List<Routers> others) {
    Set<String> controllers =
        Stream.concat(others.stream(), Stream.of(this))
            .map(each -> each.controller.name())
            .collect(Collectors.toSet());
    return Scheduler.place(pod, replicas(), nodes(), site.residentsBut(controllers));
  }

  /** The placement if no pod gave way to a router. */
  public Placement placeWithoutPreemption() {
    return Scheduler.place(pod.withoutPreemption(), replicas(), nodes(), neighbours());
  }

  public boolean provablyFit() {
    return doubt().isEmpty() && place().fits();
  }

  /** "2 of 2 routers fit on 3 nodes". */
  public String outlook() {
    Placement placement = place();
    return "%d of %s fit%s on %s"
        .formatted(
            placement.fewest(),
            describe(),
            placement.fewest() == 1 ? "s" : "",
            Words.count(placement.usableNodes().size(), "node"));
  }

  /** "2 routers", or "2 routers of shard" for any controller but the default. */
  public String describe() {
    return Words.count(replicas(), "router")
        + (controller.isDefault() ? "" : " of " + controller.name());
  }

  /** The nodes that have one of its routers now. */
  public List<String> occupiedNodes() {
    return Resident.among(pods()).stream().map(Resident::node).distinct().sorted().toList();
  }

  public long readyPods() {
    return pods().stream().filter(each -> each.is("Ready")).count();
  }

  /** Its pods that the scheduler has refused, by name, with the condition that says so. */
  public Map<String, Condition> refusals() {
    Map<String, Condition> refused = new TreeMap<>();
    for (Resource each : pods()) {
      each.condition("PodScheduled")
          .filter(condition -> condition.isFalse() && condition.reason().equals("Unschedulable"))
          .ifPresent(condition -> refused.put(each.name(), condition));
    }
    return refused;
  }

  /** A patched snapshot, once the operator and the scheduler have acted on it. */
  public Cluster redeployed(Cluster patched) {
    return new RouterDeployment(retried(patched), on(patched).controller).written();
  }

  /** The snapshot once the scheduler has had another go at the pods that it refused. */
  public Cluster retried(Cluster changed) {
    Set<String> refused = refusals().keySet();
    return refused.isEmpty()
        ? changed
        : changed.with(
            Input.ROUTER_PODS,
            changed.all(Input.ROUTER_PODS).stream()
                .filter(each -> !refused.contains(each.name()))
                .toList());
  }

  private List<Resource> pods() {
    return site.podsOf(controller.name());
  }

  private List<Resident> neighbours() {
    return site.residentsBut(Set.of(controller.name()));
  }

  private Vacancies findVacancies() {
    Set<String> usable =
        place().usableNodes().stream()
            .map(Node::name)
            .collect(Collectors.toCollection(HashSet::new));
    long seated = occupiedNodes().stream().filter(usable::remove).count();
    return new Vacancies(
        nodesThat(node -> usable.contains(node.name())), (int) Math.max(0, replicas() - seated));
  }

  private BitSet nodesThat(Predicate<Node> wanted) {
    BitSet found = new BitSet();
    IntStream.range(0, nodes().size()).filter(i -> wanted.test(nodes().get(i))).forEach(found::set);
    return found;
  }
}
