package io.hcpreconciler.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  @Test
  void afterAShortBurstEachRequestWaitsOneIntervalLonger() {
    AtomicLong now = new AtomicLong();
    Throttle throttle = new Throttle(10, now::get);
    now.set(Duration.ofMinutes(1).toNanos());

    assertThat(Stream.generate(throttle::reserve).limit(9).map(Duration::toMillis))
        .containsExactly(0L, 0L, 0L, 0L, 0L, 0L, 100L, 200L, 300L);
  }

  @Test
  void aRetryAfterHoldsBackEveryRequest() {
    Throttle throttle = new Throttle(10, () -> 0);
    throttle.holdBack(Duration.ofSeconds(2));

    assertThat(throttle.reserve()).isEqualTo(Duration.ofSeconds(2));
  }
}
