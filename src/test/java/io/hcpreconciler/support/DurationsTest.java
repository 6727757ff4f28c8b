package io.hcpreconciler.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "0, PT0S, 0s",
    "0s, PT0S, 0s",
    "500ms, PT0.5S, 500ms",
    "10s, PT10S, 10s",
    "010m, PT10M, 10m",
    "90s, PT90S, 1m30s",
    "1m1ms, PT60.001S, 1m1ms",
    "1h30m, PT90M, 1h30m",
    "30m1h, PT90M, 1h30m",
    "1h1h, PT2H, 2h",
    "48h, P2D, 2d",
    "7d, P7D, 7d",
    "3d4h, PT76H, 3d4h"
  })
  void durationsAreReadAndWrittenAsInKubernetes(String given, Duration meant, String written) {
    assertThat(Durations.parse(given)).isEqualTo(meant);
    assertThat(Durations.format(meant)).isEqualTo(written);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "30", "00", "-5s", "+5s", "1.5h", "1h30", "1h 5m", "5S", "PT5S", "2y"})
  void anythingElseIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Durations.parse(text))
        .withMessage("'" + text + "' is not a duration such as 30s, 10m or 1h30m");
  }

  @Test
  void aServersEndlessAgeDoesNotOverflowTheStack() {
    assertThat(Durations.parse("1s".repeat(50_000))).hasSeconds(50_000);
  }

  @Test
  void lessThanAMillisecondIsNotShown() {
    assertThat(Durations.format(Duration.ofNanos(1_000_000_999))).isEqualTo("1s");
  }
}
