package io.hcpreconciler.source.files.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  @ParameterizedTest
  @CsvSource({
    "ROUTE, Route, true",
    "Rotue, Route, true",
    "Rout, Route, true",
    "Rotu, Route, false",
    "LaodBalancre, LoadBalancer, true",
    "LaodBlaancre, LoadBalancer, false",
    "'', A, true"
  })
  void aShortWordMayBeOneEditAwayAndALongOneTwo(String word, String right, boolean near) {
    assertThat(Spelling.isNear(word, right)).isEqualTo(near);
  }
}
