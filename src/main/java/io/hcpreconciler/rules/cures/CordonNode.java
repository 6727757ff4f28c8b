package io.hcpreconciler.rules.cures;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.ControlPlane;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Replacements;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.scheduling.ControlPlanePods;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps new pods off a sick management node, and replaces the stuck ones that can go elsewhere. */
final class CordonNode implements Cure {
  /** A sandbox that fails once or twice is common on any node. */
  private static final int TRIES = 3;

  /** The kubelet repeats an Event about one pod once in five minutes. */
  private static final Duration RECENT = Duration.ofMinutes(15);

  @Override
  public CureName name() {
    return CureName.CORDON_NODE;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return rule.id().equals("recovery/node-sick");
  }

  @Override
  public Set<Input> inputs() {
    return Sets.union(
        Eviction.INPUTS, Set.of(Input.MANAGEMENT_SANDBOX_EVENTS, Input.MANAGEMENT_HOSTED_CLUSTERS));
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    Node node = new Node(trouble.cause().subject());
    Cluster cordoned = cordoned(trouble.cluster(), node);
    List<Stage> stages = new ArrayList<>();
    if (!node.isCordoned()) {
      stages.add(new Stage(List.of(cordon(node)), List.of()));
    }
    List<String> moved = new ArrayList<>();
    List<String> left = new ArrayList<>();
    for (Component component : ControlPlane.of(cordoned).components()) {
      List<Replica> stuck =
          component.replicas().stream()
              .filter(
                  each -> trouble.cause().trouble().accountsFor().contains(each.resource().ref()))
              .toList();
      if (stuck.isEmpty()) {
        continue;
      }
      List<Step> steps = stuck.stream().map(Eviction::of).toList();
      boolean canMove =
          steps.stream().allMatch(step -> objection(step, cordoned).isEmpty())
              && Replacements.doubt(cordoned, stuck).isEmpty();
      (canMove ? moved : left).add(component.name());
      if (canMove) {
        stages.addAll(Stage.oneFirst(steps, component.subject().ref(), component.serving().size()));
      }
    }
    return stages.isEmpty() ? Optional.empty() : Optional.of(plan(node, stages, moved, left));
  }

  private static Plan plan(Node node, List<Stage> stages, List<String> moved, List<String> left) {
    String replace = "replace the stuck pods of " + Words.list(moved);
    return new Plan(
        node.isCordoned()
            ? Words.capital(replace)
            : "Cordon " + node.name() + (moved.isEmpty() ? "" : ", and " + replace),
        "Every control plane still has nodes for a quorum without "
            + node.name()
            + (moved.isEmpty() ? "" : ", and the new pods fit on other nodes"),
        "The node takes no new pod of any tenant until a person uncordons it."
            + (left.isEmpty()
                ? ""
                : " The stuck pods of %s stay, so the cure is not complete until the node is repaired or replaced."
                    .formatted(Words.list(left))),
        List.of(
            node.isCordoned()
                ? "the node is cordoned"
                : "several pods keep failing there, and on no other node"),
        stages,
        Optional.empty());
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    if (!Kind.NODE.is(step.object())) {
      return Eviction.objection(
          step,
          cluster,
          eviction ->
              eviction.replica().pod().isReady()
                      || eviction.replica().node().filter(Node::isCordoned).isEmpty()
                  ? Optional.of(
                      eviction.replica().pod().name() + " is not stuck on a cordoned node")
                  : eviction.lackOfRoom());
    }
    return Stream.of(
            Input.MANAGEMENT_NODES,
            Input.MANAGEMENT_SANDBOX_EVENTS,
            Input.MANAGEMENT_HOSTED_CLUSTERS)
        .flatMap(input -> cluster.reading(input).whyUnseen().stream())
        .findFirst()
        .or(() -> isNotToBlame(step.object().name(), cluster))
        .or(
            () ->
                stranded(
                    cluster,
                    cordoned(cluster, new Node(cluster.find(step.object()).orElseThrow()))));
  }

  private static Optional<String> isNotToBlame(String node, Cluster cluster) {
    SetMultimap<String, ObjectRef> failing = HashMultimap.create();
    ControlPlane.of(cluster).components().stream()
        .flatMap(component -> component.notServing().stream())
        .filter(
            each ->
                each.fault().id().equals("pod-sandbox-failed")
                    && each.pod().nodeName().equals(node))
        .forEach(each -> failing.put(node, each.resource().ref()));
    cluster.all(Input.MANAGEMENT_SANDBOX_EVENTS, Event::new).stream()
        .filter(
            each ->
                each.count() >= TRIES && !cluster.hasLasted(Optional.of(each.lastSeen()), RECENT))
        .forEach(each -> failing.put(each.node(), each.about()));
    if (failing.get(node).size() < 2) {
      return Optional.of("only one pod fails on " + node + ", so the fault may be the pod's");
    }
    return cluster.all(Input.MANAGEMENT_NODES, Node::new).stream()
        .filter(
            other ->
                !other.name().equals(node)
                    && !other.isCordoned()
                    && failing.containsKey(other.name()))
        .findFirst()
        .map(other -> "pods fail on " + other.name() + " too, so the fault may not be the node's");
  }

  /** A cordon ends no pod, but a rollout or an eviction does, and the next one must find a node. */
  private static Optional<String> stranded(Cluster before, Cluster after) {
    return before.all(Input.MANAGEMENT_HOSTED_CLUSTERS, HostedCluster::new).stream()
        .filter(hosted -> !hosted.resource().isBeingDeleted())
        .map(ControlPlanePods::new)
        .filter(
            pods ->
                places(pods, after) <= pods.replicas() / 2
                    && places(pods, after) < places(pods, before))
        .findFirst()
        .map(
            pods ->
                "it would leave %s too few nodes to run on"
                    .formatted(pods.hosted().resource().ref().display()));
  }

  private static int places(ControlPlanePods pods, Cluster cluster) {
    return pods.placeNow(cluster.all(Input.MANAGEMENT_NODES, Node::new)).fewest();
  }

  private static Step.Patch cordon(Node node) {
    return new Step.Patch(
        node.resource(),
        List.of(PatchOp.set(node.resource(), Node.UNSCHEDULABLE, Json.object().booleanNode(true))));
  }

  private static Cluster cordoned(Cluster cluster, Node node) {
    return Projection.apply(List.of(cordon(node)), cluster).orElseThrow();
  }
}
