package io.hcpreconciler.finding;

import io.hcpreconciler.objects.ObjectRef;
import org.jspecify.annotations.Nullable;

/**
 * Something to wait for. With neither a count nor a condition, the object must be seen working.
 *
 * @param ready how many of its replicas must be ready
 * @param condition the type of one that must be True
 */
public record Goal(ObjectRef object, @Nullable Integer ready, @Nullable String condition) {
  public static Goal working(ObjectRef object) {
    return new Goal(object, null, null);
  }

  public static Goal ready(ObjectRef object, int replicas) {
    return new Goal(object, replicas, null);
  }

  public static Goal saying(ObjectRef object, String condition) {
    return new Goal(object, null, condition);
  }

  /** What it comes to at a remedy's end, when some replicas are not enough. */
  public Goal atTheEnd() {
    return new Goal(object, null, condition);
  }
}
