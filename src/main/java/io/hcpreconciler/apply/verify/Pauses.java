package io.hcpreconciler.apply.verify;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** The pauses between looks at a cluster: short at first, since most waits are. */
public final class Pauses {
  private final Duration longest;
  private Duration next;

  public Pauses(Duration first, Duration longest) {
    this.next = first;
    this.longest = longest;
  }

  /** For a look that reads the whole cluster, and its logs. */
  public static Pauses betweenSnapshots() {
    return new Pauses(Duration.ofSeconds(2), Duration.ofSeconds(30));
  }

  public Duration next() {
    Duration pause = next;
    next = Comparators.min(next.plus(next.dividedBy(2)), longest);
    return pause;
  }
}
