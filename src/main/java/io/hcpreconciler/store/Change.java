package io.hcpreconciler.store;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.KebabCase;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One write to a cluster, as the journal has it. */
public record Change(long id, long run, long attempt, State state, Intent intent) {
  /** What is known of a write. */
  public enum State implements KebabCase {
    /** Journalled, and perhaps sent. Only the cluster can say. */
    INTENDED,
    MADE,
    NOT_MADE,
    /** The object has changed again since, so not even the cluster can say. */
    UNKNOWN
  }

  /** Why a write was sent. */
  public enum Purpose implements KebabCase {
    REMEDY,
    ROLLBACK,
    UNDO
  }

  /** What is on disk before the write is sent. */
  public record Intent(ClusterId cluster, String rule, Purpose purpose, Write write, Instant at) {}

  /**
   * A step, bound to the object that it was checked against.
   *
   * @param fields what a patch changes; empty for an eviction
   */
  public record Write(Step step, String uid, long generation, List<Field> fields) {}

  /** A patched field. Null stands for a field that is absent. */
  public record Field(String path, @Nullable JsonNode before, @Nullable JsonNode after) {
    public Field {
      before = present(before);
      after = present(after);
    }

    public Field reversed() {
      return new Field(path, after, before);
    }

    /** Whether the object holds what the patch leaves. */
    public boolean isWrittenIn(JsonNode object) {
      return Objects.equals(after, present(object.at(path)));
    }

    private static @Nullable JsonNode present(@Nullable JsonNode value) {
      return value == null || value.isNull() || value.isMissingNode() ? null : value;
    }
  }

  /** Whether it happened or may have. Such a write is never sent again. */
  public boolean counts() {
    return state != State.NOT_MADE;
  }

  public Step step() {
    return intent.write().step();
  }

  public Purpose purpose() {
    return intent.purpose();
  }
}
