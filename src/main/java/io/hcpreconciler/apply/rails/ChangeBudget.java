package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.ApplyContext;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.HashMap;
import java.util.Map;

/** How many writes a run, and a cluster in it, may have. */
public final class ChangeBudget {
  private final ApplyContext context;

  /** What a dry run would have spent. The journal knows nothing of it. */
  private final Map<ClusterId, Integer> rehearsed = new HashMap<>();

  public ChangeBudget(ApplyContext context) {
    this.context = context;
  }

  public synchronized void require(ClusterId cluster, int steps) throws Refused {
    Rails rails = context.rails();
    long here =
        context.journal().changesIn(context.run()).stream()
                .filter(change -> change.counts() && change.intent().cluster().equals(cluster))
                .count()
            + rehearsed.getOrDefault(cluster, 0);
    if (here + steps > rails.maxClusterChanges()) {
      throw new Refused(
          Refusal.blocked(
              "it would exceed the budget of "
                  + rails.maxClusterChanges()
                  + " for one cluster (--max-cluster-changes)"));
    } else if (context.journal().spent(context.run())
            + rehearsed.values().stream().mapToInt(n -> n).sum()
            + steps
        > rails.maxChanges()) {
      throw exhausted();
    }
  }

  public synchronized void pretend(ClusterId cluster, int steps) throws Refused {
    require(cluster, steps);
    rehearsed.merge(cluster, steps, Integer::sum);
  }

  /** The database decides, since other threads and other shards draw on the same budget. */
  public RemedyAttempt open(RemedyAttempt.Intake intake) throws Refused {
    return context
        .journal()
        .open(context.run(), intake, context.rails().maxChanges())
        .orElseThrow(this::exhausted);
  }

  private Refused exhausted() {
    return new Refused(
        Refusal.blocked(
            "it would exceed the budget of "
                + context.rails().maxChanges()
                + " for one run (--max-changes)"));
  }
}
