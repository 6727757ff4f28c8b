package io.hcpreconciler.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that appears in reports and options, where {@code NOT_CURED} is "not-cured". */
public interface Wire {
  String name();

  @JsonValue
  default String wire() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
