package io.hcpreconciler.apply.action;

import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Ends one pod of a control plane. */
sealed interface PodRemoval extends Removal permits EvictAction, DeleteAction {
  @Override
  default Optional<Refusal> guard(ClusterApi api, Resource target, Writes allowed) {
    Pod pod = new Pod(target);
    if (this instanceof DeleteAction && !allowed.deletes(target.ref())) {
      return Writes.refuse(step());
    }
    return Stream.of(
            Map.entry("has been replaced", !target.uid().equals(uid())),
            Map.entry("is an etcd member", pod.isEtcd()),
            Map.entry("is Ready now", pod.isReady() && !allowed.evictsReadyPods()),
            Map.entry("is being deleted already", pod.isTerminating()),
            Map.entry(
                "has no controller to replace it",
                pod.owner().filter(Pod.Owner::replacesPods).isEmpty()))
        .filter(Map.Entry::getValue)
        .findFirst()
        .map(objection -> Refusal.stale(step().object().display() + " " + objection.getKey()));
  }

  @Override
  default Duration patience() {
    return Duration.ofMinutes(5);
  }

  @Override
  default boolean destroysLogs() {
    return true;
  }
}
