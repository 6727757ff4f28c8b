package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.RealDrains.node;

import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Wait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/** Takes one fleet's nodes through an update, as a NodePool or an administrator would. */
final class RealRoll {
  /** How the nodes are updated. */
  record Strategy(boolean replaces, int surge, int unavailable) {
    String yaml() {
      return replaces
          ? "management: {upgradeType: Replace, replace: {strategy: RollingUpdate, rollingUpdate: {maxSurge: %d, maxUnavailable: %d}}}"
              .formatted(surge, unavailable)
          : "management: {upgradeType: InPlace, inPlace: {maxUnavailable: %d}}"
              .formatted(unavailable);
    }
  }

  /** {@code NS/APP} of the pods that could not be evicted. */
  final Set<String> stalled = new TreeSet<>();

  private final ControlPlane plane;
  private final RandomFleet fleet;
  private final List<String> order;
  private final Strategy strategy;
  private final List<String> draining = new ArrayList<>();
  private int begun;
  private int joined;
  private int idleRounds;

  RealRoll(ControlPlane plane, RandomFleet fleet, List<String> order, Strategy strategy) {
    this.plane = plane;
    this.fleet = fleet;
    this.order = order;
    this.strategy = strategy;
  }

  /**
   * Runs them side by side, each until it ends or stalls.
   *
   * @return the outages on the way
   */
  static Set<RealDrains.Event> runAll(ControlPlane plane, List<RealRoll> rolls) {
    RealDrains drains = new RealDrains(plane);
    Set<RealDrains.Event> outages = new HashSet<>();
    List<RealRoll> going = new ArrayList<>(rolls);
    List<ObjectNode> before = drains.settle();
    List<ObjectNode> pods = before;
    while (!going.isEmpty()) {
      going.forEach(RealRoll::cordon);
      // No replacement starts until every eviction has been tried, as in a quick drain.
      plane.pauseStandIns();
      Set<RealRoll> moved = new HashSet<>();
      for (RealRoll roll : going) {
        List<ObjectNode> its = new ArrayList<>(roll.leftAmong(pods));
        Collections.shuffle(its, roll.fleet.random);
        its.stream().filter(drains::evict).forEach(pod -> moved.add(roll));
      }
      outages.addAll(RealDrains.outages(before, plane.list(Kind.POD, "")));
      // A budget that never sees a member leave counts its namesake as evicted for two minutes.
      Wait.until(
          "every budget has seen its evictions",
          () ->
              plane.list(Kind.DISRUPTION_BUDGET, "").stream()
                  .allMatch(budget -> budget.at("/status/disruptedPods").isEmpty()));
      plane.resumeStandIns();
      List<ObjectNode> left = drains.settle();
      going.stream().filter(roll -> roll.bringBack(left)).forEach(moved::add);
      pods = retry(plane, drains, left);
      for (RealRoll roll : going) {
        if (!moved.contains(roll) && roll.idleRounds++ > 0) {
          roll.leftAmong(pods)
              .forEach(
                  pod ->
                      roll.stalled.add(
                          Manifests.namespace(pod) + "/" + Manifests.label(pod, "app")));
        } else if (moved.contains(roll)) {
          roll.idleRounds = 0;
        }
      }
      going.removeIf(RealRoll::hasEnded);
    }
    return outages;
  }

  /** A new pod is tried at once, while one that was refused waits for a back-off. */
  private static List<ObjectNode> retry(
      ControlPlane plane, RealDrains drains, List<ObjectNode> pods) {
    List<ObjectNode> waiting = pods.stream().filter(pod -> node(pod).isEmpty()).toList();
    waiting.forEach(plane::delete);
    return waiting.isEmpty() ? pods : drains.settle();
  }

  private boolean hasEnded() {
    return !stalled.isEmpty() || (draining.isEmpty() && begun == order.size());
  }

  private List<ObjectNode> leftAmong(List<ObjectNode> pods) {
    return pods.stream().filter(pod -> draining.contains(node(pod))).toList();
  }

  private void cordon() {
    join();
    while (draining.size() < strategy.surge + strategy.unavailable && begun < order.size()) {
      draining.add(order.get(begun));
      plane.patch(plane.get(Kind.NODE, "", order.get(begun++)), "spec: {unschedulable: true}");
    }
  }

  private boolean bringBack(List<ObjectNode> pods) {
    List<String> empty =
        draining.stream()
            .filter(name -> pods.stream().noneMatch(pod -> node(pod).equals(name)))
            .toList();
    for (String name : empty) {
      draining.remove(name);
      if (strategy.replaces) {
        plane.delete(plane.get(Kind.NODE, "", name));
      } else {
        plane.patch(plane.get(Kind.NODE, "", name), "spec: {unschedulable: false}");
      }
    }
    join();
    return !empty.isEmpty();
  }

  private void join() {
    while (strategy.replaces
        && joined < Math.min(order.size(), begun - draining.size() + strategy.surge)) {
      String old = order.get(joined++);
      plane.create(
          Manifests.merge(
              fleet.objects.get(fleet.nodes.indexOf(old)).deepCopy(),
              Manifests.parse(
                  "metadata: {name: %1$s-new, labels: {%2$s: %1$s-new}}"
                      .formatted(old, OpenShift.HOSTNAME))));
    }
  }
}
