package io.hcpreconciler.apply.rails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.support.RunFailure;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WavesTest {
  private final Waves waves = new Waves(Rails.DEFAULT);
  private final List<Integer> hundred = IntStream.range(0, 100).boxed().toList();

  @Test
  void untilOneIsCuredEachGoesAloneAndThreeFailuresStopTheRun() {
    List<Integer> left =
        waves.run(
            hundred, cluster -> cluster % 2 == 0 ? Waves.Result.UNTOUCHED : Waves.Result.FAILED);

    assertThat(left).isEqualTo(hundred.subList(6, 100));
  }

  @Test
  void hopelessClustersHoldUpOnlyTheirOwnPlaces() {
    AtomicInteger cured = new AtomicInteger();

    List<Integer> left =
        waves.run(
            hundred,
            cluster -> {
              if (cluster == 0) {
                return Waves.Result.FAILED;
              } else if (cluster >= 2 && cluster <= 6) {
                await().until(() -> cured.get() >= 50);
                return Waves.Result.FAILED;
              }
              cured.incrementAndGet();
              return Waves.Result.CURED;
            });

    assertThat(left).isEmpty();
    assertThat(cured).hasValue(94);
  }

  @Test
  void aFaultThatSetsInLaterStopsTheRunWithinAWave() {
    List<Integer> left =
        waves.run(hundred, cluster -> cluster < 50 ? Waves.Result.CURED : Waves.Result.FAILED);

    assertThat(left).hasSizeBetween(100 - 50 - 2 - 10, 100 - 50 - 3);
  }

  @Test
  void aResumedRunRemembersItsFailures() {
    waves.recall(Waves.Result.FAILED);
    waves.recall(Waves.Result.FAILED);

    assertThat(waves.run(hundred, cluster -> Waves.Result.FAILED)).hasSize(99);
  }

  @Test
  void aLostManagementClusterEndsTheRun() {
    AtomicInteger turns = new AtomicInteger();

    assertThatThrownBy(
            () ->
                waves.run(
                    hundred,
                    cluster -> {
                      turns.incrementAndGet();
                      throw new RunFailure("lost");
                    }))
        .hasMessage("lost");
    assertThat(turns).hasValue(1);
  }
}
