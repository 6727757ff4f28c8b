package io.hcpreconciler.fix.edit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value stands in a file's text.
 *
 * @param start after its anchor and tag
 * @param anchor the anchor that it defines or, for an alias, refers to
 */
record Span(Shape shape, int start, int end, @Nullable String anchor, List<Member> members) {
  /** How a value is written. JSON is all flow. */
  enum Shape {
    SCALAR,
    ALIAS,
    BLOCK_MAP,
    BLOCK_LIST,
    FLOW_MAP,
    FLOW_LIST
  }

  /**
   * An entry of a map, or an item of a list.
   *
   * @param start at its key or its dash
   * @param keyEnd equals {@code start} for an item
   */
  record Member(int start, int keyEnd, String key, Span value) {
    int end() {
      return Math.max(keyEnd, value.end());
    }

    boolean isMerge() {
      return key.equals("<<") && keyEnd - start == 2;
    }
  }

  boolean isMap() {
    return shape == Shape.BLOCK_MAP || shape == Shape.FLOW_MAP;
  }

  boolean isList() {
    return shape == Shape.BLOCK_LIST || shape == Shape.FLOW_LIST;
  }

  boolean isBlock() {
    return shape == Shape.BLOCK_MAP || shape == Shape.BLOCK_LIST;
  }
}
