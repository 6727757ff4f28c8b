package io.hcpreconciler.apply;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.store.Treatment;
import java.util.HashMap;
import java.util.Map;

/** How many writes a run, and a cluster in it, may have. */
final class Budget {
  private final Context context;

  /** What a dry run would have spent. The journal knows nothing of it. */
  private final Map<ClusterId, Integer> rehearsed = new HashMap<>();

  Budget(Context context) {
    this.context = context;
  }

  synchronized void require(ClusterId cluster, int steps) throws Setback {
    Rails rails = context.rails();
    long here =
        context.journal().changesIn(context.run()).stream()
                .filter(change -> change.counts() && change.intent().cluster().equals(cluster))
                .count()
            + rehearsed.getOrDefault(cluster, 0);
    if (here + steps > rails.maxClusterChanges()) {
      throw new Setback(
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

  synchronized void pretend(ClusterId cluster, int steps) throws Setback {
    require(cluster, steps);
    rehearsed.merge(cluster, steps, Integer::sum);
  }

  /** The database decides, since other threads and other shards draw on the same budget. */
  Treatment open(Treatment.Intake intake) throws Setback {
    return context
        .journal()
        .open(context.run(), intake, context.rails().maxChanges())
        .orElseThrow(this::exhausted);
  }

  private Setback exhausted() {
    return new Setback(
        Refusal.blocked(
            "it would exceed the budget of "
                + context.rails().maxChanges()
                + " for one run (--max-changes)"));
  }
}
