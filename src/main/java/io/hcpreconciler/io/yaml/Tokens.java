package io.hcpreconciler.io.yaml;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The tokens of YAML or of JSON, so that one builder serves both. */
interface Tokens {
  /** A key is a scalar, and {@code END} closes a map or a list. */
  enum Token {
    MAP,
    LIST,
    END,
    SCALAR,
    ALIAS,
    NO_MORE
  }

  Token next();

  /** The line that the current token starts on. */
  int line();

  /** The current scalar as it is written. */
  String text();

  JsonNode value();

  /** The anchor that the current token defines, or that an alias refers to. */
  default @Nullable String anchor() {
    return null;
  }

  default boolean isMergeKey() {
    return false;
  }
}
