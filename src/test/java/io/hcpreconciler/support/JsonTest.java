package io.hcpreconciler.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  @ParameterizedTest
  @CsvSource({
    "2026-11-23T14:35:56Z,      2026-11-23T14:35:56Z",
    "2028-02-29T00:00:00Z,      2028-02-29T00:00:00Z",
    "2026-11-23t14:35:56z,      2026-11-23T14:35:56Z",
    "2026-11-23T14:35:56.25Z,   2026-11-23T14:35:56.250Z",
    "2026-11-23T14:35:56+02:00, 2026-11-23T12:35:56Z",
    "2026-02-29T00:00:00Z,",
    "2026-11-23T24:00:00Z,",
    "2026-11-23T14:35:-6Z,",
    "2026-11-23 14:35:56Z,",
    "yesterday,"
  })
  void aTimeIsReadOrIsAbsent(String text, Instant expected) {
    assertThat(Json.time(Json.object().put("at", text), "/at"))
        .isEqualTo(Optional.ofNullable(expected));
  }
}
