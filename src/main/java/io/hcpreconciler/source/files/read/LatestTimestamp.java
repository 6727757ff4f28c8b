package io.hcpreconciler.source.files.read;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The latest moment that objects tell of, which is as near as files get to "now". */
public final class LatestTimestamp {
  /** Only fields that record the past. An expiry or a deletionTimestamp lies in the future. */
  private static final Set<String> PAST =
      Set.of(
          "lastTransitionTime",
          "lastUpdateTime",
          "lastUpdated",
          "lastHeartbeatTime",
          "lastProbeTime",
          "startTime",
          "startedTime",
          "completionTime",
          "startedAt",
          "finishedAt");

  /** Go writes a time that was never set as the year 1, or as 1970. */
  private static final Instant NEVER = Instant.parse("2000-01-01T00:00:00Z");

  private Instant time = NEVER;
  private String text = "";

  void see(JsonNode object) {
    note(object.path("metadata").path("creationTimestamp"));
    note(object.path("lastTimestamp"));
    note(object.path("eventTime"));
    search(object.path("status"));
  }

  public void include(LatestTimestamp other) {
    if (other.time.isAfter(time)) {
      time = other.time;
      text = other.text;
    }
  }

  public Optional<Instant> time() {
    return Optional.of(time).filter(NEVER::isBefore);
  }

  private void search(JsonNode status) {
    for (Map.Entry<String, JsonNode> field : status.properties()) {
      if (PAST.contains(field.getKey())) {
        note(field.getValue());
      }
    }
    status.forEach(this::search);
  }

  private void note(JsonNode field) {
    String written = field.stringValue("");
    // UTC times of one length sort as text, which spares parsing nearly all of them.
    boolean comparable =
        written.length() == text.length() && written.endsWith("Z") && text.endsWith("Z");
    if (!comparable || written.compareTo(text) > 0) {
      Instant parsed = Json.time(field, "").orElse(NEVER);
      if (parsed.isAfter(time)) {
        time = parsed;
        text = written;
      }
    }
  }
}
