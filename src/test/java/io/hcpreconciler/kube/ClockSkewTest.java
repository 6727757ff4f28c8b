package io.hcpreconciler.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockSkewTest {
  /** Our times are milliseconds after the server's Date. */
  @ParameterizedTest
  @CsvSource({
    "900, 950, 0",
    "-20000, 30000, 0",
    "660000, 660100, -659000",
    "-90100, -90000, 90000"
  })
  void onlyADateThatOurClockCannotExplainMovesIt(long sent, long received, long millis) {
    ClockSkew skew = new ClockSkew();

    skew.observe(Instant.EPOCH, Instant.ofEpochMilli(sent), Instant.ofEpochMilli(received));

    assertThat(skew.get()).hasMillis(millis);
  }
}
