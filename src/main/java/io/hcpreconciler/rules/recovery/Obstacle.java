package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Shell;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Why a stuck pod is not evicted, and what helps instead. The first that applies is given. */
enum Obstacle {
  LOST_NODE(
      "on a lost node",
      "Bring the node back: no kubelet is there to end the pod",
      "Start the node. If it is gone for good, make sure that it is powered off, and delete its"
          + " Node object."),
  TERMINATING(
      "still terminating",
      "Find what holds the pod: it is already being deleted",
      "Look for a finalizer on the pod, and in the kubelet's log for a volume that will not"
          + " unmount."),
  UNSCHEDULED(
      "without a node",
      "Make room on the management cluster: a new pod would meet the same nodes",
      "Add, uncordon or free a node that meets the pod's selector, tolerations and anti-affinity. A volume ties it to one zone or node."),
  IMAGE(
      "unable to pull an image",
      "Make the image available: a new pod would pull the same one",
      "Check the image's name, the registry or its mirror, and the HostedCluster's pull secret."
          + " The kubelet then retries by itself."),
  CONFIGURATION(
      "missing a Secret or ConfigMap",
      "Restore what the container refers to: a new pod would miss it too",
      "Create the Secret, ConfigMap or key that the kubelet names, or see in the control plane"
          + " operator's log why it has not."),
  OUT_OF_MEMORY(
      "running out of memory",
      "Give the container more memory: a new pod would get no more",
      "Raise its limit if it has one. Otherwise raise its request with the HostedCluster annotation"
          + " resource-request-override.hypershift.openshift.io/WORKLOAD.CONTAINER, or relieve"
          + " the node."),
  NOT_STARTED(
      "unable to start a container",
      "Supply the volume or network that the pod waits for: a new pod would wait too",
      "Its events name the Secret, ConfigMap or volume that does not mount, or the network plugin"
          + " that fails."),
  VIRTUAL_MACHINE(
      "not Ready",
      "Look at the virtual machine: the pod is a worker, and a restart would power it off",
      "See whether it is paused, migrating or failing to boot: kubectl get vm,vmi in this namespace. virtctl unpause resumes a paused one."),
  GATED(
      "held out by a readiness gate",
      "Ask what sets the pod's readiness gate: its containers are ready",
      "Its conditions name the gate. The controller that owns that condition has not set it."),
  ETCD(
      "not Ready",
      "Repair the etcd member by hand: a restart can cost quorum or data",
      "Take a snapshot from a healthy member. Replace this one only while the others hold quorum,"
          + " and one member at a time."),
  READY(
      "restarting again and again",
      "Find why it keeps crashing: a pod that is Ready is never evicted",
      "The log of its previous run says why it ended."),
  NOT_REPLACED(
      "not Ready",
      "Ask the pod's owner: no Deployment or StatefulSet would replace it",
      "Its log says why it fails. Once that is cured, its owner has to create it again."),
  PAUSED(
      "not Ready",
      "Ask who paused the Deployment: its pods are left as they are",
      "Once it is resumed with kubectl rollout resume, a run may replace its stuck pods."),
  NOT_SEEN(
      "not Ready",
      "Restart the pod if its node is Ready: the input lacks the node, or the pod's UID",
      "Run again with the management cluster's nodes, or check the node and delete the pod by"
          + " hand."),
  NO_ROOM(
      "not Ready",
      "Make room first: its node takes no new pod, and a replacement may get no other",
      "Uncordon the node or remove its taint, or add or free another. A run may then replace the pod.");

  private static final Set<String> IMAGE_REASONS =
      Set.of(
          "ImagePullBackOff",
          "ErrImagePull",
          "InvalidImageName",
          "ErrImageNeverPull",
          "ImageInspectError",
          "RegistryUnavailable",
          "SignatureValidationFailed");

  /** Completes "2 of 3 pods ...". */
  final String state;

  final String summary;
  final String advice;

  Obstacle(String state, String summary, String advice) {
    this.state = state;
    this.summary = summary;
    this.advice = advice;
  }

  /** Empty if an eviction is safe and may help. */
  static Optional<Obstacle> to(Replica replica) {
    return Arrays.stream(values()).filter(obstacle -> obstacle.holds(replica)).findFirst();
  }

  static boolean cannotPull(Container container) {
    return IMAGE_REASONS.contains(container.reason());
  }

  /** Whether it is the pod's own trouble, which curing a dependency would leave as it is. */
  boolean isFault() {
    return compareTo(ETCD) < 0;
  }

  /** The command that shows more. */
  String inspection(Replica replica) {
    Resource pod = replica.pod().resource();
    return replica
        .culprit()
        .filter(container -> !isFault() || this == OUT_OF_MEMORY)
        .map(
            container ->
                Kubectl.command("logs", pod)
                    + " -c "
                    + Shell.quote(container.name())
                    + (container.restarts() > 0 ? " --previous" : ""))
        .orElseGet(() -> Kubectl.command("describe", pod));
  }

  private boolean holds(Replica replica) {
    Pod pod = replica.pod();
    Stream<Container> containers = pod.containers().stream();
    return switch (this) {
      case LOST_NODE -> replica.isOnLostNode();
      case TERMINATING -> pod.isTerminating();
      case UNSCHEDULED -> pod.isUnschedulable() || (pod.nodeName().isEmpty() && !pod.isReady());
      case IMAGE -> containers.anyMatch(Obstacle::cannotPull);
      case VIRTUAL_MACHINE -> pod.isVirtualMachine();
      case CONFIGURATION ->
          containers.anyMatch(c -> c.reason().equals("CreateContainerConfigError"));
      case OUT_OF_MEMORY ->
          pod.isReady()
              ? replica.culprit().filter(Container::ranOutOfMemory).isPresent()
              : containers.anyMatch(c -> !c.isReady() && c.ranOutOfMemory());
      case NOT_STARTED ->
          !pod.isReady()
              && containers.allMatch(
                  c ->
                      c.isBeingCreated()
                          || c.isLeftFromBeforeReboot()
                          || (c.isInit() && c.hasSucceeded()));
      case GATED -> !pod.closedGates().isEmpty();
      case PAUSED -> replica.isPaused();
      case ETCD -> pod.isEtcd() && !pod.isReady();
      case READY -> pod.isReady();
      case NOT_REPLACED -> pod.owner().filter(Pod.Owner::replacesPods).isEmpty();
      case NO_ROOM -> false; // that takes the whole cluster to tell: see Replacements
      case NOT_SEEN -> replica.node().isEmpty() || pod.resource().uid().isEmpty();
    };
  }
}
