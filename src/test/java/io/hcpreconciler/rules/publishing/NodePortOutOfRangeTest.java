package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodePortOutOfRangeTest {
  @ParameterizedTest
  @ValueSource(longs = {-1, 6443, 29_999, 32_768, 65_536, 4_294_997_296L})
  void aPortOutsideTheDefaultRangeIsAnError(long port) {
    Finding finding = withPort(port).finding();

    assertThat(finding.rule()).isEqualTo("publishing/node-port-out-of-range");
    assertThat(finding.message())
        .isEqualTo("APIServer asks for node port " + port + ", outside 30000-32767");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 30_000, 32_767})
  void aPortInsideItOrLeftToTheServerIsFine(long port) {
    assertThat(withPort(port).findings()).isEmpty();
  }

  @Test
  void aPortThatWasGrantedShowsAWiderRange() {
    assertThat(withPort(6443).installed().findings()).isEmpty();
  }

  private static Spec withPort(long port) {
    return Spec.valid().publish("APIServer", Spec.nodePort("lb.example.com", port));
  }
}
