package io.hcpreconciler.graph;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a control plane's stuck pods from those that wait for another, or only need time. */
public final class PodStates {

  /** Why a pod is not well, as far as time and its dependencies tell. */
  public enum State {
    /** Well, or not ours to judge. */
    FINE,
    /** Not well, but not for long enough. */
    EARLY,

    WAITING,
    STUCK
  }

  private final ControlPlane plane;
  private final Thresholds thresholds;
  private final Instant now;

  // Every dependant asks after the same few pods and components.
  private final IdentityHashMap<Replica, State> states = new IdentityHashMap<>();
  private final Map<String, Boolean> settled = new HashMap<>();

  public PodStates(Cluster cluster, Thresholds thresholds) {
    this.plane = ControlPlane.of(cluster);
    this.thresholds = thresholds;
    this.now = cluster.now();
  }

  public ControlPlane plane() {
    return plane;
  }

  public List<Replica> in(State state, Component component) {
    return component.replicas().stream().filter(r -> state(component, r) == state).toList();
  }

  /** The stuck pods of every component. */
  public Stream<Replica> stuck() {
    return plane.components().stream().flatMap(component -> in(State.STUCK, component).stream());
  }

  /** Whether a recovery rule reports it, when they run. */
  public boolean isJudged(Component component) {
    return !in(State.STUCK, component).isEmpty()
        || !in(State.WAITING, component).isEmpty()
        || hasLostQuorum(component)
        || lacksPods(component);
  }

  /** Whether it is short of Ready pods, and has no finding only because that is recent. */
  public boolean isTooEarlyToTell(Component component) {
    return !isJudged(component)
        && (component.missing() > 0 || !in(State.EARLY, component).isEmpty());
  }

  /** Whether too many etcd members have been out for too long. */
  public boolean hasLostQuorum(Component component) {
    if (!component.name().equals(Component.ETCD) || !component.isDown()) {
      return false;
    }
    long stuck = in(State.STUCK, component).stream().filter(r -> !r.isServing()).count();
    return !component.isOff()
        && component.wanted() - stuck - component.missing() < component.needed();
  }

  /** Whether its pods are refused, or it has gone without any for too long. */
  public boolean lacksPods(Component component) {
    return refusalToCreate(component).isPresent()
        || (component.replicas().isEmpty()
            && component.missing() > 0
            && component
                .workload()
                .flatMap(Workload::unavailableSince)
                .filter(this::isLongAgo)
                .isPresent());
  }

  /** Why it gets no new pod. A StatefulSet has no conditions, and says so only in an Event. */
  public Optional<Condition> refusalToCreate(Component component) {
    return component
        .workload()
        .filter(each -> component.missing() > 0 || each.isInRollout())
        .flatMap(Workload::creationFailure)
        .or(
            () ->
                Event.warning(
                        plane.cluster().ifSeen(Input.CONTROL_PLANE_EVENTS), component.subject())
                    .filter(
                        said -> component.missing() > 0 && said.reason().equals("FailedCreate")));
  }

  private State state(Component component, Replica replica) {
    // Not computeIfAbsent: judging one pod records the states of its dependency's.
    State state = states.get(replica);
    if (state == null) {
      state = judge(component, replica);
      states.put(replica, state);
    }
    return state;
  }

  private State judge(Component component, Replica replica) {
    Pod pod = replica.pod();
    boolean flapping = isFlapping(pod);
    if ((replica.isServing() && !flapping) || isExempt(component, replica)) {
      return State.FINE;
    }
    boolean overdue =
        flapping
            ? replica.node().flatMap(Node::readySince).map(this::isLongAgo).orElse(true)
            : replica.lastChange().filter(time -> isOverdue(component, time)).isPresent();
    if (!overdue) {
      return State.EARLY;
    }
    if (replica.fault().isItsOwn()) {
      return State.STUCK;
    }
    Optional<Component> blocker = plane.blockerOf(replica);
    if (blocker.isPresent()) {
      return replica.isServing() ? State.FINE : behind(blocker.get());
    }
    return plane.dependenciesOf(replica).stream().allMatch(this::hasSettled)
        ? State.STUCK
        : State.EARLY;
  }

  private boolean hasSettled(Component dependency) {
    return settled.computeIfAbsent(
        dependency.name(), name -> dependency.upSince().map(this::isLongAgo).orElse(true));
  }

  /** A pod is reported as waiting only once there is a finding for it to point at. */
  private State behind(Component blocker) {
    return blocker.isOff() || isJudged(blocker) ? State.WAITING : State.EARLY;
  }

  /**
   * A pod that is about to be removed need not be Ready, and neither need a Job's while it runs.
   */
  private static boolean isExempt(Component component, Replica replica) {
    Pod pod = replica.pod();
    boolean working =
        pod.owner().filter(owner -> owner.kind().equals("Job")).isPresent()
            && !replica.isOnLostNode()
            && pod.containers().stream().anyMatch(Container::isRunning);
    return !pod.isTerminating() && (component.isOff() || working);
  }

  /** A rollout gives each pod as long as its progress deadline. */
  private boolean isOverdue(Component component, Instant since) {
    return isLongAgo(since)
        && component
            .workload()
            .filter(w -> w.isRollingOut(now) && now.isBefore(since.plus(w.progressDeadline())))
            .isEmpty();
  }

  private boolean isFlapping(Pod pod) {
    return !pod.isTerminating()
        && pod.lastCrash(thresholds.flappingRestarts(), thresholds.stuckAfter())
            .filter(end -> !isLongAgo(end))
            .isPresent();
  }

  private boolean isLongAgo(Instant time) {
    return !now.isBefore(time.plus(thresholds.stuckAfter()));
  }
}
