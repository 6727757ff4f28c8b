package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.action.Writes;
import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.apply.rails.GitOps;
import io.hcpreconciler.apply.rails.SharedObject;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.List;
import java.util.Optional;

/** Sends every step. It has each one guarded again, whatever the rules proposed. */
record Writer(ApplyContext context, ClusterApi api, ClusterLease lease, Writes allowed) {
  /** A crashing pod's status changes often, and each change spoils a resourceVersion. */
  private static final int TRIES = 3;

  /** Has the server try a step on the object that the rules saw, and store nothing. */
  Change.Write rehearse(Step step, Cluster seen) throws Refused {
    Resource target = api.get(step.object());
    if (seen.find(step.object())
        .filter(was -> was.uid().equals(target.uid()) && was.generation() == target.generation())
        .isEmpty()) {
      throw new Refused(Refusal.changed(step.object()));
    } else if (Action.of(step).changesSpec() && !context.rails().ignoreGitOps()) {
      Refused.throwIf(GitOps.objection(target));
    }
    return rehearse(step, target);
  }

  /** The same for a follow-up, whose object is newer than any snapshot. */
  Change.Write rehearse(Step step) throws Refused {
    return rehearse(step, api.get(step.object()));
  }

  /** The same for taking a write back, provided that its fields still hold what it wrote. */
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
    return rehearse(Action.of(write.step()).inverse(write, target).orElseThrow(), target);
  }

  /** Journals a rehearsed write, and sends it once. If its fate is in doubt, it stays intended. */
  void carryOut(RemedyAttempt attempt, Change.Purpose purpose, Change.Write write) throws Refused {
    Action action = Action.of(write.step());
    // First, so that the last look at the pod is not seconds old when the write is sent.
    if (action.destroysLogs()) {
      lease.keepAlive();
      api.keepLogs(write.step().object()).forEach(note -> context.note(api.id(), note));
    }
    for (int tried = 1; ; tried++) {
      lease.hold();
      // Neither a pod's readiness nor a set's Machines can be a precondition, so look once more.
      Resource target = guarded(action, api.get(write.step().object()));
      Change change =
          context
              .journal()
              .intend(
                  context.run(),
                  attempt.id(),
                  new Change.Intent(
                      api.id(), attempt.intake().finding().rule(), purpose, write, context.now()));
      try {
        lease.hold(); // the journal may have taken longer than the Lease lasts
      } catch (Refused e) {
        context.journal().settle(change, Change.State.NOT_MADE);
        throw e;
      }
      try {
        api.send(write, target, false);
      } catch (ApiException e) {
        if (e.provesNothingHappened()) {
          context.journal().settle(change, Change.State.NOT_MADE);
          if (e.status() == 409 && tried < TRIES) {
            continue;
          }
          throw explain(write, e);
        } else if (fate(change) != Change.State.MADE) {
          // It may yet arrive, so the next run asks again.
          throw new Refused(write.step().describe(), e);
        }
      }
      context.journal().settle(change, Change.State.MADE);
      context.note(
          api.id(),
          (purpose == Change.Purpose.REMEDY ? action.pastTense() : "restored")
              + " "
              + write.step().object().display());
      return;
    }
  }

  /** Asks the cluster about the writes that an earlier process left in doubt. */
  RemedyAttempt settle(RemedyAttempt attempt) throws Refused {
    for (Change change : attempt.changes()) {
      if (change.state() == Change.State.INTENDED) {
        lease.hold(); // or it might be a live run's, about to be sent
        context.journal().settle(change, fate(change));
      }
    }
    return context.journal().attempt(attempt.id());
  }

  private Change.State fate(Change change) throws Refused {
    Change.Write write = change.intent().write();
    return Action.of(write.step()).fate(write, sameObject(write));
  }

  private Optional<Resource> sameObject(Change.Write write) throws Refused {
    return api.find(write.step().object()).filter(now -> now.uid().equals(write.uid()));
  }

  private Change.Write rehearse(Step step, Resource first) throws Refused {
    Action action = Action.of(step);
    Change.Write write = new Change.Write(step, first.uid(), first.generation(), List.of());
    for (int tried = 1; ; tried++) {
      Resource target = guarded(action, tried == 1 ? first : api.get(step.object()));
      try {
        return new Change.Write(
            step,
            write.uid(),
            write.generation(),
            action.fields(target.json(), api.send(write, target, true)));
      } catch (ApiException e) {
        if (e.status() != 409 || tried == TRIES) {
          throw explain(write, e);
        }
      }
    }
  }

  private Resource guarded(Action action, Resource target) throws Refused {
    Refused.throwIf(action.guard(api, target, allowed));
    Refused.throwIf(SharedObject.handsOff(api, target.ref()));
    return target;
  }

  private Refused explain(Change.Write write, ApiException e) throws Refused {
    Step step = write.step();
    if (e.status() == 429) {
      return new Refused(
          Refusal.forAPerson("the server will not " + step.describe() + " now: " + e.getMessage()));
    }
    // A failed test and an invalid value have the same status.
    boolean changed =
        e.status() == 404
            || e.status() == 409
            || (e.status() == 422
                && sameObject(write)
                    .filter(now -> now.generation() == write.generation())
                    .isEmpty());
    return changed ? new Refused(Refusal.changed(step.object())) : new Refused(step.describe(), e);
  }
}
