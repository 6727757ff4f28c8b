package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.apply.rails.GitOps;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends every eviction and every patch. It checks each one itself, whatever the rules proposed. */
public record Writer(ApplyContext context, ClusterApi api, ClusterLease lease) {
  private static final Set<Kind> PATCHABLE =
      Set.of(Kind.INGRESS_CONTROLLER, Kind.MACHINE_SET, Kind.NODE_POOL, Kind.HOSTED_CLUSTER);

  /** Has the server try a step on the object that the rules saw, and store nothing. */
  Change.Write rehearse(Step step, Cluster seen) throws Refused {
    Resource target = api.get(step.object());
    boolean unchanged =
        seen.find(step.object())
            .filter(
                was ->
                    was.uid().equals(target.uid())
                        && PatchedFields.generation(was) == PatchedFields.generation(target))
            .isPresent();
    if (!unchanged) {
      throw changed(step);
    } else if (step instanceof Step.Patch && !context.rails().ignoreGitOps()) {
      Refused.throwIf(GitOps.objection(target));
    }
    return rehearse(step, target);
  }

  /** The same for taking a patch back, provided that its fields still hold what it wrote. */
  Change.Write rehearseInverse(Change.Write write) throws Refused {
    Resource target = api.get(write.step().object());
    if (!target.uid().equals(write.uid())) {
      throw new Refused(Refusal.stale(target.ref().display() + " has been created anew since"));
    }
    for (Change.Field field : write.fields()) {
      if (!field.isWrittenIn(target.json())) {
        throw new Refused(
            Refusal.stale(
                "somebody has changed "
                    + field.path()
                    + " of "
                    + target.ref().display()
                    + " since"));
      }
    }
    return rehearse(PatchedFields.inverse(write), target);
  }

  /** Journals a rehearsed write, and sends it once. If its fate is in doubt, it stays intended. */
  void carryOut(RemedyAttempt treatment, Change.Purpose purpose, Change.Write write)
      throws Refused {
    lease.hold();
    // Neither a pod's readiness nor a set's Machines can be a precondition, so look once more.
    guard(write.step(), api.get(write.step().object()));
    Change change =
        context
            .journal()
            .intend(
                context.run(),
                treatment.id(),
                new Change.Intent(
                    api.id(), treatment.intake().finding().rule(), purpose, write, context.now()));
    try {
      send(write, false);
      context.journal().settle(change, Change.State.MADE);
    } catch (ApiException e) {
      boolean refused = e.status() / 100 == 4 && e.status() != 408;
      if (refused
          || e.failure() == ApiException.Failure.UNREACHABLE
          || e.failure() == ApiException.Failure.UNTRUSTED) {
        context.journal().settle(change, Change.State.NOT_MADE);
        throw explain(write, e);
      } else if (fate(change) != Change.State.MADE) {
        // It may yet arrive, so the next run asks again.
        throw new Refused(Steps.describe(write.step()), e);
      }
      context.journal().settle(change, Change.State.MADE);
    }
    context.note(
        api.id(),
        (write.step() instanceof Step.Evict
                ? "evicted "
                : purpose == Change.Purpose.REMEDY ? "patched " : "restored ")
            + write.step().object().display());
  }

  /** Asks the cluster about the writes that an earlier process left in doubt. */
  RemedyAttempt settle(RemedyAttempt treatment) throws Refused {
    for (Change change : treatment.changes()) {
      if (change.state() == Change.State.INTENDED) {
        lease.hold(); // or it might be a live run's, about to be sent
        context.journal().settle(change, fate(change));
      }
    }
    return context.journal().attempt(treatment.id());
  }

  public static Optional<String> objectionToEvicting(Pod pod) {
    if (pod.isEtcd()) {
      return Optional.of("is an etcd member");
    } else if (pod.isReady()) {
      return Optional.of("is Ready now");
    } else if (pod.isTerminating()) {
      return Optional.of("is being deleted already");
    }
    return pod.owner().filter(Pod.Owner::replacesPods).isEmpty()
        ? Optional.of("has no controller to replace it")
        : Optional.empty();
  }

  private Change.State fate(Change change) throws Refused {
    return PatchedFields.fate(change.intent().write(), api.find(change.step().object()));
  }

  private Change.Write rehearse(Step step, Resource target) throws Refused {
    guard(step, target);
    Change.Write write =
        new Change.Write(step, target.uid(), PatchedFields.generation(target), List.of());
    try {
      JsonNode after = send(write, true);
      return step instanceof Step.Patch patch
          ? new Change.Write(
              step,
              write.uid(),
              write.generation(),
              PatchedFields.changedBy(patch.patch(), target.json(), after))
          : write;
    } catch (ApiException e) {
      throw explain(write, e);
    }
  }

  private void guard(Step step, Resource target) throws Refused {
    String name = step.object().display();
    if (step instanceof Step.Evict evict) {
      Optional<String> objection =
          target.uid().equals(evict.uid())
              ? objectionToEvicting(new Pod(target))
              : Optional.of("has been replaced");
      Refused.throwIf(objection.map(why -> Refusal.stale(name + " " + why)));
    } else if (step instanceof Step.Patch patch) {
      if (!PATCHABLE.contains(ClusterApi.kindOf(step.object()))
          || patch.patch().stream()
              .anyMatch(op -> !op.op().equals("test") && !op.path().startsWith("/spec/"))) {
        throw new Refused(
            Refusal.blocked(
                "this patch of " + name + " is not among the writes that the job may make"));
      } else if (Projection.apply(patch.patch(), target.json()).isEmpty()) {
        throw changed(step);
      } else if (Steps.lowers(step, target) && Readiness.hasWorkers(api, target)) {
        throw new Refused(
            Refusal.blocked(
                name
                    + " has Running Machines, and lowering it would delete one of its own choice"));
      }
    }
  }

  private JsonNode send(Change.Write write, boolean dryRun) throws ApiException, Refused {
    ObjectRef object = write.step().object();
    ApiPath path =
        dryRun ? ClusterApi.pathOf(object).with("dryRun", "All") : ClusterApi.pathOf(object);
    if (write.step() instanceof Step.Patch patch) {
      // A patch cannot test that a field is absent. The generation covers the whole spec.
      ArrayNode body = Json.array();
      body.addObject().put("op", "test").put("path", "/metadata/uid").put("value", write.uid());
      body.addObject()
          .put("op", "test")
          .put("path", "/metadata/generation")
          .put("value", write.generation());
      return api.send(object.api(), "PATCH", path, body.addAll(PatchOp.toJson(patch.patch())));
    }
    ObjectNode eviction = Json.object().put("apiVersion", "policy/v1").put("kind", "Eviction");
    eviction.putObject("metadata").put("name", object.name()).put("namespace", object.namespace());
    eviction.withObject("/deleteOptions/preconditions").put("uid", write.uid());
    if (dryRun) {
      eviction.withArray("/deleteOptions/dryRun").add("All");
    }
    return api.send(object.api(), "POST", path.then("eviction"), eviction);
  }

  private Refused explain(Change.Write write, ApiException e) throws Refused {
    Step step = write.step();
    if (e.status() == 429) {
      return new Refused(
          Refusal.blocked(
              "the server will not " + Steps.describe(step) + " now: " + e.getMessage()));
    }
    // A failed test and an invalid value have the same status.
    boolean changed =
        e.status() == 404
            || e.status() == 409
            || (e.status() == 422
                && api.find(step.object())
                    .filter(
                        now ->
                            now.uid().equals(write.uid())
                                && PatchedFields.generation(now) == write.generation())
                    .isEmpty());
    return changed ? changed(step) : new Refused(Steps.describe(step), e);
  }

  private static Refused changed(Step step) {
    return new Refused(Refusal.stale(step.object().display() + " has changed since it was read"));
  }
}
