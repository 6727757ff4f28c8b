package io.hcpreconciler.apply.rails;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.support.RunFailure;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one cluster try each rule's remedy first, and the others follow a wave at a time once it has
 * cured. A wave rolls: a cluster starts as soon as another ends, so a hopeless one holds up only
 * its own place.
 */
public final class Waves {
  /** One cluster's turn. */
  public interface Turn<T> {
    /**
     * Returns, for each rule that it wrote for, whether that cured.
     *
     * @param mayTry is asked before each remedy, since a turn may find more than was planned
     */
    Map<String, Boolean> take(T cluster, Predicate<String> mayTry);
  }

  private final Rails rails;

  /** By the order in which the turns began. */
  private final TreeMap<Integer, Map<String, Boolean>> results = new TreeMap<>();

  /** For each rule that has cured nothing yet, the turn that is trying it. */
  private final Map<String, Integer> canaries = new HashMap<>();

  private final Set<String> proven = new HashSet<>();
  private int begun;
  private @Nullable Throwable crash;

  public Waves(Rails rails) {
    this.rails = rails;
  }

  /**
   * Takes in a turn from before a crash, so that resuming neither repeats a canary nor skips a
   * stop.
   */
  public synchronized void recall(Map<String, Boolean> cured) {
    end(begun++, cured);
  }

  /** Gives each its turn in order, and returns those that got none because the run stopped. */
  public synchronized <T> List<T> run(
      List<T> clusters, Function<T, Set<String>> rules, Turn<T> turn) {
    Map<T, Set<String>> waiting = new LinkedHashMap<>();
    clusters.forEach(cluster -> waiting.put(cluster, rules.apply(cluster)));
    while (!waiting.isEmpty() && !isStopped()) {
      Optional<T> next =
          waiting.entrySet().stream()
              .filter(
                  each ->
                      running() < rails.waveSize()
                          && Collections.disjoint(each.getValue(), canaries.keySet()))
              .map(Map.Entry::getKey)
              .findFirst();
      if (next.isEmpty()) {
        awaitTurn();
        continue;
      }
      int place = begun++;
      Objects.requireNonNull(waiting.remove(next.get())).forEach(rule -> mayTry(place, rule));
      new Thread(
              () -> take(place, () -> turn.take(next.get(), rule -> mayTry(place, rule))),
              "apply-" + place)
          .start();
    }
    while (running() > 0) {
      awaitTurn();
    }
    if (crash instanceof Error error) {
      throw error;
    } else if (crash instanceof RuntimeException failure) {
      throw failure;
    }
    return List.copyOf(waiting.keySet());
  }

  /** Whether its remedy has cured a cluster in this run. */
  public synchronized boolean isProven(String rule) {
    return proven.contains(rule);
  }

  private synchronized boolean mayTry(int place, String rule) {
    return rails.dryRun()
        || proven.contains(rule)
        || canaries.computeIfAbsent(rule, untried -> place) == place;
  }

  private void take(int place, Supplier<Map<String, Boolean>> turn) {
    Map<String, Boolean> cured = Map.of();
    Throwable thrown = null;
    try {
      cured = turn.get();
    } catch (RuntimeException | Error e) {
      thrown = e;
    }
    synchronized (this) {
      crash = crash == null ? thrown : crash;
      end(place, cured);
      notifyAll();
    }
  }

  private void end(int place, Map<String, Boolean> cured) {
    results.put(place, cured);
    canaries.values().removeIf(canary -> canary == place);
    cured.entrySet().stream()
        .filter(Map.Entry::getValue)
        .forEach(rule -> proven.add(rule.getKey()));
  }

  /** One rule's cures must not hide another's failures, so each rule is counted alone as well. */
  private boolean isStopped() {
    return crash != null
        || failsInARow(rule -> true)
        || results.values().stream()
            .flatMap(cured -> cured.keySet().stream())
            .distinct()
            .anyMatch(rule -> failsInARow(rule::equals));
  }

  /**
   * Failures come in late, at their timeouts. One that began before a cure is that cluster's own.
   */
  private boolean failsInARow(Predicate<String> rules) {
    return results.descendingMap().values().stream()
            .map(
                cured ->
                    cured.entrySet().stream()
                        .filter(e -> rules.test(e.getKey()))
                        .map(Map.Entry::getValue)
                        .toList())
            .filter(cured -> !cured.isEmpty())
            .takeWhile(cured -> cured.contains(false))
            .count()
        >= rails.maxFailures();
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
