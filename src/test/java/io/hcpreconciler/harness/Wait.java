package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** Waits on a condition, with a limit that only a real failure reaches on a loaded machine. */
public final class Wait {
  static final Duration LIMIT = Duration.ofMinutes(4);

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .atMost(LIMIT)
        .until(condition);
  }
}
