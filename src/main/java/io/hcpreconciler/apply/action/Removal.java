package io.hcpreconciler.apply.action;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Ends one object, so that its controller makes a new one. That cannot be taken back. */
sealed interface Removal extends Action permits PodRemoval, MachineDeletion {
  /** Of the object that the rules saw. */
  String uid();

  @Override
  default List<Change.Field> fields(JsonNode before, JsonNode after) {
    return List.of();
  }

  @Override
  default Change.State fate(Change.Write write, Optional<Resource> sameObject) {
    return sameObject.map(Resource::isBeingDeleted).orElse(true)
        ? Change.State.MADE
        : Change.State.NOT_MADE;
  }

  /** The object will be gone, so it is the workload or set that the finding is about. */
  @Override
  default ObjectRef watched(Finding finding) {
    return finding.object();
  }

  @Override
  default Optional<Step> stillDue(List<Step> proposed) {
    // As its fellows become Ready, a budget may come to allow an eviction after all.
    return Stream.of(step(), new Step.Evict(step().object(), uid()))
        .filter(proposed::contains)
        .findFirst();
  }

  @Override
  default boolean standsAlone() {
    return true;
  }

  @Override
  default String byHand() {
    return Kubectl.command("delete", List.of(step().object()));
  }
}
