package io.hcpreconciler.support;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that appears in reports and options, where {@code NOT_CURED} is "not-cured". */
public interface KebabCase {
  String name();

  @JsonValue
  default String kebab() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
