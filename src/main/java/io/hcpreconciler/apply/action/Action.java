package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** All that {@code apply} knows about one kind of step. Nothing else asks which kind a step is. */
public sealed interface Action permits PatchAction, Removal, ApproveAction {
  static Action of(Step step) {
    return step.match(
        new Step.Cases<>() {
          @Override
          public Action patch(Step.Patch patch) {
            return new PatchAction(patch);
          }

          @Override
          public Action evict(Step.Evict evict) {
            return new EvictAction(evict);
          }

          @Override
          public Action delete(Step.Delete delete) {
            return Kind.POD.is(delete.object())
                ? new DeleteAction(delete)
                : new MachineDeletion(delete);
          }

          @Override
          public Action approve(Step.Approve approve) {
            return new ApproveAction(approve);
          }
        });
  }

  static List<Action> of(Finding finding) {
    return finding.steps().stream().map(Action::of).toList();
  }

  Step step();

  /** Why it must not be sent to the object as that is now, whatever the rules proposed. */
  Optional<Refusal> guard(ClusterApi api, Resource target, Writes allowed) throws Refused;

  /**
   * The one request, with its preconditions.
   *
   * @param guarded the object as {@link #guard} has just seen it
   */
  Function<KubernetesClient, ?> request(Change.Write write, Resource guarded, boolean dryRun)
      throws ApiException;

  /**
   * What it changes, from the object before it and the server's answer to its dry run.
   *
   * @throws Refused if that is not what it is meant to change
   */
  List<Change.Field> fields(JsonNode before, JsonNode after) throws Refused;

  /** Whether it calls forth a further step, which is not among those sent. */
  default boolean awaitsFollowUp(List<Step> sent) {
    return false;
  }

  /** That step, once it is due. */
  default Optional<Step> followUp(ClusterApi api) throws Refused {
    return Optional.empty();
  }

  /** What the object says of a write whose answer we never had. Empty if it has gone, or is new. */
  Change.State fate(Change.Write write, Optional<Resource> sameObject);

  /** The object that must become well for a cure. It gets the Event too. */
  ObjectRef watched(Finding finding);

  /** How long that may take, unless {@code --verify-timeout} says. */
  Duration patience();

  /** The step that takes a write back, if there can be one, for the object as it is now. */
  default Optional<Step> inverse(Change.Write write, Resource now) {
    return Optional.empty();
  }

  /**
   * What to send when its turn comes after a pause, given the steps that the rules propose by then.
   */
  Optional<Step> stillDue(List<Step> proposed);

  /**
   * Whether it is of use without the remedy's other steps, and so may be chosen afresh or passed
   * over. Otherwise it must be just what was planned.
   */
  boolean standsAlone();

  /** Whether its object is a pod, whose logs go with it. */
  default boolean destroysLogs() {
    return false;
  }

  /** Whether a tool that owns the object would put it back. */
  default boolean changesSpec() {
    return false;
  }

  /** Whether it makes machines. Repeating that would add more, or meet the same failure. */
  default boolean makesMachines() {
    return false;
  }

  /** Whether it takes capacity away, and so must wait until the steps before it have worked. */
  default boolean lowers(Resource target) {
    return false;
  }

  /** Such as "evicted". */
  String pastTense();

  /** The command that a person would run in our place. */
  String byHand();
}
