package io.hcpreconciler.rules.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrashTest {
  @ParameterizedTest
  @CsvSource({
    "write /var/lib/data: no space left on device, its volume is full",
    "exec /usr/bin/etcd: exec format error, its image is for another CPU architecture",
    "member 8e9e has already been bootstrapped, the member has lost its data"
  })
  void aContainersLastWordsNameTheCause(String words, String cause) {
    assertThat(crashing("etcd-2", words).cause().message()).contains(cause);
  }

  @Test
  void aMemberIsReplacedOnlyWhileTheOthersHoldTheData() {
    assertThat(crashing("etcd-2", "walpb: crc mismatch").cause().remedy().toString())
        .contains("delete this member's volume claim");
    assertThat(crashing("etcd", "walpb: crc mismatch").cause().remedy().toString())
        .doesNotContain("delete this member's volume claim");
  }

  private static Plane crashing(String which, String words) {
    return new Plane()
        .run(
            which,
            false,
            30,
            Plane.CRASHING
                + ", restartCount: 9, lastState: {terminated: {exitCode: 1, message: '"
                + words
                + "'}}");
  }
}
