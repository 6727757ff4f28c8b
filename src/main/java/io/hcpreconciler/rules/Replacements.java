package io.hcpreconciler.rules;

import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Whether the pods that replace some of a workload's would get a node. */
public final class Replacements {
  private Replacements() {}

  /** Those whose own node takes no new pod. The others leave a place for their replacements. */
  public static List<Replica> mustMove(List<Replica> leaving) {
    return leaving.stream()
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
  public static Optional<String> doubt(Cluster cluster, List<Replica> moving) {
    return moving.stream().findFirst().flatMap(first -> doubt(cluster, first.pod(), moving));
  }

  /** The same, where pods like this one are to take their places. */
  public static Optional<String> doubt(Cluster cluster, Pod newcomer, List<Replica> moving) {
    if (!cluster.has(Input.MANAGEMENT_PODS) || !cluster.has(Input.MANAGEMENT_NODES)) {
      return Optional.of("The room on the other management nodes was not seen");
    }
    Set<ObjectRef> leaving =
        moving.stream().map(replica -> replica.pod().resource().ref()).collect(Collectors.toSet());
    Function<Input, List<Resident>> staying =
        input ->
            Resident.among(
                cluster.all(input).stream().filter(pod -> !leaving.contains(pod.ref())).toList());
    Map<String, Resident> others = new LinkedHashMap<>();
    staying.apply(Input.MANAGEMENT_PODS).forEach(pod -> others.put(pod.name(), pod));
    boolean folded = others.values().stream().anyMatch(Resident::isTotal);
    staying
        .apply(Input.CONTROL_PLANE_PODS)
        .forEach(
            pod ->
                others.put(
                    pod.name(), folded && !others.containsKey(pod.name()) ? pod.counted() : pod));
    Placement placement =
        Scheduler.place(
            PodSpec.of(newcomer.resource()).withoutPreemption(),
            moving.size(),
            cluster.all(Input.MANAGEMENT_NODES, Node::new),
            List.copyOf(others.values()));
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
