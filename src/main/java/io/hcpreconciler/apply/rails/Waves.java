package io.hcpreconciler.apply.rails;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.support.RunFailure;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one cluster go first, and the others a wave at a time once one is cured. A wave rolls: a
 * cluster starts as soon as another ends, so a hopeless one holds up only its own place.
 */
public final class Waves {
  /** What a cluster's turn says about the remedies. */
  public enum Result {
    /** Nothing was written, so nothing was learnt. */
    UNTOUCHED,
    CURED,
    FAILED
  }

  private final int size;
  private final int maxFailures;
  private final boolean needsCanary;

  /** By the order in which the turns began. */
  private final TreeMap<Integer, Result> results = new TreeMap<>();

  private int begun;
  private @Nullable Throwable crash;

  public Waves(Rails rails) {
    this.size = rails.waveSize();
    this.maxFailures = rails.maxFailures();
    this.needsCanary = !rails.dryRun();
  }

  /**
   * Takes in a turn from before a crash, so that resuming neither repeats a canary nor skips a
   * stop.
   */
  public synchronized void recall(Result result) {
    results.put(begun++, result);
  }

  /** Gives each its turn in order, and returns those that got none because the run stopped. */
  public synchronized <T> List<T> run(List<T> clusters, Function<T, Result> turn) {
    int next = 0;
    while (next < clusters.size() && !isStopped()) {
      if (running() < (needsCanary && !results.containsValue(Result.CURED) ? 1 : size)) {
        T cluster = clusters.get(next++);
        int place = begun++;
        new Thread(() -> take(place, () -> turn.apply(cluster)), "apply-" + place).start();
      } else {
        awaitTurn();
      }
    }
    while (running() > 0) {
      awaitTurn();
    }
    if (crash instanceof Error error) {
      throw error;
    } else if (crash instanceof RuntimeException failure) {
      throw failure;
    }
    return clusters.subList(next, clusters.size());
  }

  private void take(int place, Supplier<Result> turn) {
    Result result = Result.FAILED;
    Throwable thrown = null;
    try {
      result = turn.get();
    } catch (RuntimeException | Error e) {
      thrown = e;
    }
    synchronized (this) {
      crash = crash == null ? thrown : crash;
      results.put(place, result);
      notifyAll();
    }
  }

  /**
   * Failures come in late, at their timeouts. One that began before a cure is that cluster's own.
   */
  private boolean isStopped() {
    return crash != null
        || results.descendingMap().values().stream()
                .takeWhile(result -> result != Result.CURED)
                .filter(result -> result == Result.FAILED)
                .count()
            >= maxFailures;
  }

  private int running() {
    return begun - results.size();
  }

  @SuppressWarnings("WaitNotInLoop") // both callers loop
  private void awaitTurn() {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailure("interrupted; run again to resume", e);
    }
  }
}
