package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.SafeText;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Why a pod that has a node is not Ready. The first that applies counts. */
enum StartFailure {
  IMAGE(
      "the image cannot be pulled",
      "Check the cluster's pull secret, and that the nodes reach the registry or its mirror."),
  PORT(
      "a port is in use on the node",
      "Stop what listens on that port on the node, such as a load balancer of its own, or keep the pod off that node."),
  MEMORY("the container runs out of memory", "Free memory on the node, or use larger nodes."),
  VOLUME(
      "a Secret or ConfigMap cannot be mounted",
      "Create the Secret or ConfigMap in the pod's namespace, or drop the setting that refers to it."),
  SANDBOX(
      "the node cannot set up the pod's network", "Check the network plugin's pods on that node."),
  CRASH("the container keeps crashing", "The log of its previous run says why it ended."),
  NOT_CREATED(
      "the container is never created",
      "The pod's Events name the volume or the network that it waits for."),
  NOT_READY("the readiness check fails", "Its log says what it cannot reach.");

  private static final Set<String> IMAGE_REASONS =
      Set.of("ImagePullBackOff", "ErrImagePull", "InvalidImageName");
  private static final int LONGEST_MESSAGE = 400;

  final String phrase;
  final String advice;

  StartFailure(String phrase, String advice) {
    this.phrase = phrase;
    this.advice = advice;
  }

  /**
   * @param warnings the pod's Events
   */
  static StartFailure of(Pod pod, List<String> warnings) {
    return Stream.of(values())
        .filter(each -> each.holds(pod, String.join("\n", warnings)))
        .findFirst()
        .orElse(NOT_READY);
  }

  /** The pods that have been unready for long, on a node that is not known to be down. */
  static List<Pod> stuck(List<Pod> pods, Cluster cluster, Thresholds thresholds) {
    Set<String> down =
        cluster.ifSeen(Input.NODES).stream()
            .map(Node::new)
            .filter(Node::isDown)
            .map(Node::name)
            .collect(Collectors.toSet());
    return pods.stream()
        .filter(
            pod -> !pod.isReady() && !pod.nodeName().isEmpty() && !down.contains(pod.nodeName()))
        // A manifest without a status says nothing.
        .filter(
            pod ->
                pod.resource().isNot("Ready")
                    || pod.containers().stream().anyMatch(each -> !each.isReady()))
        .filter(
            pod ->
                pod.readySince().isEmpty()
                    || cluster.hasLasted(pod.readySince(), thresholds.stuckAfter())
                    || (pod.restarts() >= thresholds.flappingRestarts() && CRASH.holds(pod, "")))
        .toList();
  }

  /** What the kubelet says of its unready containers. */
  static List<String> evidence(Pod pod) {
    return pod.containers().stream()
        .filter(each -> !each.isReady() && !each.hasSucceeded())
        .map(
            each ->
                "%s on %s: %s"
                    .formatted(
                        pod.name(),
                        pod.nodeName(),
                        Stream.of(
                                each.reason().isEmpty() ? "not ready" : each.reason(),
                                each.waitingMessage(),
                                SafeText.clip(each.terminationMessage(), LONGEST_MESSAGE))
                            .filter(text -> !text.isEmpty())
                            .collect(Collectors.joining(": "))))
        .toList();
  }

  /** The command that shows more. */
  String inspection(Pod pod) {
    return switch (this) {
      case PORT, MEMORY, CRASH -> Kubectl.command("logs", pod.resource()) + " --previous";
      case NOT_READY -> Kubectl.command("logs", pod.resource());
      default -> Kubectl.command("describe", pod.resource());
    };
  }

  private boolean holds(Pod pod, String warnings) {
    Stream<Container> unready = pod.containers().stream().filter(each -> !each.isReady());
    return switch (this) {
      case IMAGE -> unready.anyMatch(each -> IMAGE_REASONS.contains(each.reason()));
      case PORT ->
          unready
              .map(Container::terminationMessage)
              .anyMatch(
                  text ->
                      text.contains("cannot bind socket")
                          || text.contains("ddress already in use"));
      case MEMORY -> unready.anyMatch(Container::ranOutOfMemory);
      case VOLUME ->
          unready.anyMatch(each -> each.reason().equals("CreateContainerConfigError"))
              || (NOT_CREATED.holds(pod, "") && warnings.contains("FailedMount"));
      case SANDBOX -> NOT_CREATED.holds(pod, "") && warnings.contains("FailedCreatePodSandBox");
      case CRASH ->
          unready.anyMatch(
              each -> each.reason().equals("CrashLoopBackOff") || each.reason().equals("Error"));
      case NOT_CREATED -> !pod.isRunning() && unready.allMatch(Container::isBeingCreated);
      case NOT_READY -> true;
    };
  }
}
