package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import java.util.List;

/** A pod that holds its place on a node. */
public record Resident(String name, String node, PodSpec pod) {
  /** Leaves out the pods that have no node, have finished, or are leaving. */
  public static List<Resident> among(List<Resource> pods) {
    return pods.stream()
        .map(Pod::new)
        .filter(pod -> !pod.nodeName().isEmpty() && !pod.isFinished() && !pod.isTerminating())
        .map(
            pod ->
                new Resident(
                    pod.resource().namespace() + "/" + pod.name(),
                    pod.nodeName(),
                    PodSpec.of(pod.resource())))
        .toList();
  }
}
