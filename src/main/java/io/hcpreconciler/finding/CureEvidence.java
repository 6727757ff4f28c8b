package io.hcpreconciler.finding;

import io.hcpreconciler.evidence.Sighting;
import io.hcpreconciler.evidence.Sighting.State;
import io.hcpreconciler.evidence.Sightings;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a snapshot shows of the objects that one finding about how things run stands for. */
public record CureEvidence(Cluster cluster, String rule, String fingerprint, Subject subject) {
  private static final String CONDITION = "health/condition";
  private static final String OUTAGE = "health/control-plane-down";

  /** These name one object, and stand for any of the control plane's workloads. */
  private static final Set<String> OF_WORKLOADS =
      Set.of(
          "health/component-down",
          "placement/management-full",
          "recovery/node-lost",
          "recovery/node-sick",
          "recovery/registry-failing",
          "recovery/volume-pending");

  /** These name one object, and stand for any of the cluster's nodes. */
  private static final Set<String> OF_NODES =
      Set.of(
          "health/machine-config",
          "health/node-not-ready",
          "health/node-pressure",
          "recovery/csr-pending");

  /** These judge the connection, which says little unless the API answered. */
  private static final Set<String> OF_THE_CONNECTION =
      Set.of("health/certificate-expiring", "health/guest-unreachable");

  private static final List<Input> WORKLOADS =
      List.of(Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_DEPLOYMENTS);

  /** For a finding that this run has listed itself. */
  public CureEvidence(Cluster cluster, ClusterReport report, Finding finding) {
    this(
        cluster,
        finding.rule(),
        finding.fingerprint(),
        Subject.of(report, finding, Set.of(), Set.of()));
  }

  /** Whether its findings change their fingerprint as objects join them or leave. */
  public static boolean standsForSeveral(String rule) {
    return OF_WORKLOADS.contains(rule) || OF_NODES.contains(rule);
  }

  /** Whether its findings can take the place of one about any control plane workload. */
  public static boolean coversWorkloads(String rule) {
    return OF_WORKLOADS.contains(rule)
        || rule.equals(OUTAGE)
        || rule.equals("recovery/etcd-quorum-lost");
  }

  /**
   * The state of each object that was not seen working. None means a cure.
   *
   * @param separate objects with a trouble of their own, which is no part of this finding
   */
  public Map<ObjectRef, State> shortfalls(Set<ObjectRef> separate) {
    Sightings sightings = new Sightings(cluster);
    Map<ObjectRef, State> states = new LinkedHashMap<>();
    states.put(subject.object(), own(sightings));
    others(separate).forEach(other -> states.putIfAbsent(other, sightings.of(other).state()));
    states.values().removeIf(State.WORKING::equals);
    return states;
  }

  private State own(Sightings sightings) {
    Sighting sighting = sightings.of(subject.object());
    Optional<Resource> found = cluster.find(subject.object());
    if (OF_THE_CONNECTION.contains(rule) && !cluster.has(Input.NODES)) {
      return State.UNSEEN;
    } else if (isHiddenByShortcut()) {
      return State.UNSEEN;
    } else if (found.isEmpty()) {
      return sighting.state();
    } else if (rule.equals("health/known-fault")) {
      // Its log may just not have been read.
      return sightings.ofCluster().isWorking() ? State.WORKING : State.UNSEEN;
    } else if (rule.equals(CONDITION)) {
      return condition(found.get(), sighting);
    }
    return hasNoRouters(found.get()) ? State.NOT_WORKING : sighting.state();
  }

  /** The shortcut says that all workloads are well, and not which of them exist. */
  private boolean isHiddenByShortcut() {
    return WORKLOADS.stream()
        .anyMatch(
            input ->
                cluster.reading(input) instanceof Reading.Skipped
                    && input.kind().is(subject.object()));
  }

  /** Unknown, or no word at all, is not the opposite of what the condition said. */
  private State condition(Resource object, Sighting whole) {
    Optional<Condition> now =
        object.conditions().stream()
            .filter(each -> each.isTrue() || each.isFalse())
            .filter(
                each ->
                    Fingerprint.of(cluster.id(), rule, subject.object(), each.type())
                        .equals(fingerprint))
            .findFirst();
    if (now.isEmpty()) {
      return State.UNSEEN;
    }
    String type = now.get().type() + "=";
    return subject.conditions().stream()
        .filter(was -> was.startsWith(type))
        .findFirst()
        .map(was -> was.equalsIgnoreCase(type + now.get().status()) ? State.UNSEEN : State.WORKING)
        .orElse(whole.isWorking() ? State.WORKING : State.UNSEEN);
  }

  /** That may be meant, so it is no fault. Neither is it a cure of the routers. */
  public static boolean hasNoRouters(Resource object) {
    return Kind.INGRESS_CONTROLLER.is(object.ref())
        && new IngressController(object).replicas().orElse(1) == 0;
  }

  private Stream<ObjectRef> others(Set<ObjectRef> separate) {
    if (rule.equals(OUTAGE)) {
      return essentialWorkloads();
    }
    List<Input> lists =
        OF_WORKLOADS.contains(rule)
            ? WORKLOADS
            : OF_NODES.contains(rule) ? List.of(Input.NODES) : List.of();
    return lists.stream()
        .flatMap(input -> cluster.ifSeen(input).stream())
        .map(Resource::ref)
        .filter(other -> !separate.contains(other));
  }

  /** By name, so that one which has been deleted is missed. */
  private Stream<ObjectRef> essentialWorkloads() {
    return cluster.hostedCluster().filter(any -> WORKLOADS.stream().anyMatch(cluster::has)).stream()
        .flatMap(
            hosted ->
                hosted.essentialComponents().stream()
                    .map(
                        name ->
                            (name.equals("etcd") ? Kind.STATEFUL_SET : Kind.DEPLOYMENT)
                                .ref(Api.MANAGEMENT, hosted.controlPlaneNamespace(), name)));
  }
}
