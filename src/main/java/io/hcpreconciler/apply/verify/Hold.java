package io.hcpreconciler.apply.verify;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.snapshot.Cluster;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long replicas must stay ready to count as cured. A pod is often Ready before it crashes. */
public final class Hold {
  private static final Duration OF_A_CANARY = Duration.ofMinutes(1);
  private static final Duration MARGIN = Duration.ofSeconds(10);

  /** After such a run the kubelet forgets a container's crashes, so it is no crash loop. */
  private static final Duration LONG_RUN = Duration.ofMinutes(10);

  private Hold() {}

  /** Someone who sets {@code --settle} to zero wants no wait at all. */
  public static Duration of(Rails rails, boolean isCanary, @Nullable Duration oldRun) {
    return rails.settle().isZero()
        ? Duration.ZERO
        : Collections.max(
            List.of(
                rails.settle(),
                isCanary ? OF_A_CANARY : Duration.ZERO,
                oldRun == null ? Duration.ZERO : oldRun.plus(oldRun.dividedBy(4)).plus(MARGIN)));
  }

  /** The longest last run of a container that keeps crashing, in the pods that the steps remove. */
  public static @Nullable Duration oldRunOf(Cluster cluster, Finding finding) {
    return finding.steps().stream()
        .map(Step::object)
        .filter(Kind.POD::is)
        .flatMap(pod -> cluster.find(pod).stream())
        .flatMap(pod -> new Pod(pod).containers().stream())
        .filter(
            container ->
                container.restarts() > 0
                    && !container.hasSucceeded()
                    && !container.isLeftFromBeforeReboot())
        .flatMap(container -> container.lastRunLength().stream())
        .filter(run -> run.compareTo(LONG_RUN) < 0)
        .max(Comparator.naturalOrder())
        .orElse(null);
  }
}
