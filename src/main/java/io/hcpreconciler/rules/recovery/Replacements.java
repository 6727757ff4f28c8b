package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.scheduling.Resident;
import io.hcpreconciler.scheduling.Scheduler;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the pods that replace a workload's stuck ones would get a node. */
final class Replacements {
  private Replacements() {}

  /** Those whose own node takes no new pod. The others leave a place for their replacements. */
  static List<Replica> mustMove(List<Replica> stuck) {
    return stuck.stream()
        .filter(
            replica -> {
              PodSpec pod = PodSpec.of(replica.pod().resource());
              Node node = replica.node().orElseThrow();
              return node.isCordoned()
                  || !pod.untolerated(node).isEmpty()
                  || !pod.selection().test(node);
            })
        .toList();
  }

  /** Why it is not proven that all of these fit elsewhere, without preempting anybody. */
  static Optional<String> doubt(Cluster cluster, List<Replica> moving) {
    if (moving.isEmpty()) {
      return Optional.empty();
    } else if (!cluster.has(Input.MANAGEMENT_PODS)) {
      return Optional.of("The room on the other management nodes was not seen");
    }
    Map<ObjectRef, Resource> others = new LinkedHashMap<>();
    Stream.of(Input.MANAGEMENT_PODS, Input.CONTROL_PLANE_PODS)
        .flatMap(input -> cluster.all(input).stream())
        .forEach(pod -> others.put(pod.ref(), pod));
    moving.forEach(replica -> others.remove(replica.pod().resource().ref()));
    Placement placement =
        Scheduler.place(
            PodSpec.of(moving.get(0).pod().resource()).withoutPreemption(),
            moving.size(),
            cluster.all(Input.MANAGEMENT_NODES, Node::new),
            Resident.among(List.copyOf(others.values())));
    return placement.fits()
        ? Optional.empty()
        : Optional.of(
            placement
                .doubt()
                .map(Words::capital)
                .orElseGet(
                    () ->
                        "There is room for %d of %s: %s"
                            .formatted(
                                placement.most(),
                                Words.count(moving.size(), "new pod"),
                                Words.list(
                                    placement.picture("pod").stream()
                                        .map(fit -> fit.node() + " (" + fit.reason() + ")")
                                        .toList()))));
  }
}
