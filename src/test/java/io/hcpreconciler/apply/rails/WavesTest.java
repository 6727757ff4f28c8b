package io.hcpreconciler.apply.rails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.support.RunFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WavesTest {
  private static final Map<String, Boolean> CURED = Map.of("evict", true);
  private static final Map<String, Boolean> FAILED = Map.of("evict", false);

  private final Waves waves = new Waves(Rails.DEFAULT);
  private final List<Integer> hundred = IntStream.range(0, 100).boxed().toList();

  @Test
  void untilOneIsCuredEachGoesAloneAndThreeFailuresStopTheRun() {
    assertThat(run(cluster -> cluster % 2 == 0 ? Map.of() : FAILED))
        .isEqualTo(hundred.subList(6, 100));
  }

  @Test
  void hopelessClustersHoldUpOnlyTheirOwnPlaces() {
    AtomicInteger cured = new AtomicInteger();

    List<Integer> left =
        run(
            cluster -> {
              if (cluster == 0) {
                return FAILED;
              } else if (cluster >= 2 && cluster <= 6) {
                await().until(() -> cured.get() >= 50);
                return FAILED;
              }
              cured.incrementAndGet();
              return CURED;
            });

    assertThat(left).isEmpty();
    assertThat(cured).hasValue(94);
  }

  @Test
  void aFaultThatSetsInLaterStopsTheRunWithinAWave() {
    assertThat(run(cluster -> cluster < 50 ? CURED : FAILED))
        .hasSizeBetween(100 - 50 - 2 - 10, 100 - 50 - 3);
  }

  @Test
  void aResumedRunRemembersItsFailures() {
    waves.recall(FAILED);
    waves.recall(FAILED);

    assertThat(run(cluster -> FAILED)).hasSize(99);
  }

  @Test
  void aCuredEvictionOpensNoWaveForUnpinsAndHidesNoneOfTheirFailures() {
    waves.recall(CURED);
    AtomicInteger unpins = new AtomicInteger();

    waves.run(
        hundred,
        cluster -> Set.of(cluster % 2 == 0 ? "evict" : "unpin"),
        (cluster, mayTry) -> {
          if (cluster % 2 == 0) {
            return CURED;
          }
          unpins.incrementAndGet();
          return Map.of("unpin", false);
        });

    assertThat(unpins).hasValue(3);
  }

  @Test
  void aRemedyThatTurnsUpMidTurnWaitsForItsOwnCanary() {
    waves.recall(CURED);
    CompletableFuture<Boolean> allowed = new CompletableFuture<>();

    waves.run(
        List.of("unpin", "evict"),
        Set::of,
        (rule, mayTry) -> {
          if (rule.equals("evict")) {
            allowed.complete(mayTry.test("unpin"));
          }
          return Map.of(rule, !allowed.join());
        });

    assertThat(allowed).isCompletedWithValue(false);
  }

  @Test
  void aLostManagementClusterEndsTheRun() {
    AtomicInteger turns = new AtomicInteger();

    assertThatThrownBy(
            () ->
                run(
                    cluster -> {
                      turns.incrementAndGet();
                      throw new RunFailure("lost");
                    }))
        .hasMessage("lost");
    assertThat(turns).hasValue(1);
  }

  private List<Integer> run(Function<Integer, Map<String, Boolean>> turn) {
    return waves.run(hundred, cluster -> Set.of("evict"), (cluster, mayTry) -> turn.apply(cluster));
  }
}
