package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A control plane pod, with what is known of its node. */
record Replica(
    Pod pod, Optional<Node> node, boolean isOnLostNode, boolean isServing, boolean isPaused) {
  /** {@code nodes} are the management cluster's by name, or none if they were not seen. */
  static Replica of(Pod pod, Map<String, Node> nodes) {
    String nodeName = pod.nodeName();
    Optional<Node> node = Optional.ofNullable(nodes.get(nodeName));
    boolean well = pod.isReady() && !pod.isTerminating();
    // A Ready pod whose node is merely missing from the input is believed.
    boolean lost =
        node.map(n -> !n.isReady()).orElse(!well && !nodes.isEmpty() && !nodeName.isEmpty());
    return new Replica(pod, node, lost, well && !lost, false);
  }

  Replica of(Workload owner) {
    return new Replica(pod, node, isOnLostNode, isServing, owner.isPaused());
  }

  /** The latest change in the pod or its node; never the pod's age. */
  Optional<Instant> lastChange() {
    return Stream.of(pod.deletionDue().or(pod::readySince), node.flatMap(Node::readySince))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  /** The container that keeps the pod from being Ready, or else the one that restarts most. */
  Optional<Container> culprit() {
    List<Container> containers = pod.containers();
    return containers.stream()
        .filter(c -> !c.isReady() && !c.hasSucceeded() && !c.isBeingCreated())
        .findFirst()
        .or(
            () ->
                containers.stream()
                    .filter(c -> c.restarts() > 0 && !(c.isInit() && c.hasSucceeded()))
                    .max(Comparator.comparingInt(Container::restarts)));
  }

  String lastWords() {
    return culprit().map(Container::lastWords).orElse("");
  }

  /** Equal for pods that fail alike. */
  List<Object> state() {
    return List.of(
        Obstacle.to(this),
        Crash.of(this),
        pod.schedulerMessage(),
        culprit().map(container -> container.name() + container.lastExitCode()));
  }

  String place() {
    return pod.name() + (pod.nodeName().isEmpty() ? "" : " on " + pod.nodeName());
  }

  /** One line of evidence. */
  String describe() {
    if (pod.nodeName().isEmpty()) {
      return (pod.name() + " has no node" + since() + ". " + pod.schedulerMessage()).strip();
    }
    String state =
        pod.deletionDue()
            .map(due -> "should have ended at " + due)
            .orElseGet(() -> (pod.isReady() ? "Ready" : "not Ready") + since());
    return "%s on %s%s: %s%s"
        .formatted(
            pod.name(),
            pod.nodeName(),
            isOnLostNode() ? (node.isPresent() ? " (NotReady)" : " (gone)") : "",
            state,
            culprit().map(container -> "; " + describe(container)).orElse(""));
  }

  private static String describe(Container container) {
    List<String> facts = new ArrayList<>();
    facts.add(
        "%s %s is %s"
            .formatted(
                container.isInit() ? "init container" : "container",
                container.name(),
                container.isRunning() ? "running" : "in " + container.reason()));
    if (container.restarts() > 0) {
      facts.add(container.restarts() + (container.restarts() == 1 ? " restart" : " restarts"));
    }
    if (container.ranOutOfMemory()) {
      facts.add("last OOMKilled");
    } else {
      container.lastExitCode().ifPresent(code -> facts.add("last exit code " + code));
    }
    if (!container.lastWords().isEmpty()) {
      facts.add("ending with: " + container.lastWords());
    }
    // The back-off's message only repeats the names, with a delay that keeps changing.
    if (!container.waitingMessage().isEmpty() && !container.reason().equals("CrashLoopBackOff")) {
      facts.add(container.waitingMessage());
    }
    return String.join(", ", facts);
  }

  private String since() {
    return pod.readySince().map(time -> " since " + time).orElse("");
  }
}
