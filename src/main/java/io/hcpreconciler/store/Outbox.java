package io.hcpreconciler.store;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Notices that wait for the webhook, so that neither a crash nor an outage loses one. */
public final class Outbox {
  private final Database database;
  private final String shard;

  /** Each shard delivers its own, so that two never send the same one. */
  public Outbox(Database database, @Nullable String shard) {
    this.database = database;
    this.shard = Objects.requireNonNullElse(shard, "");
  }

  public void add(List<Notice> notices, Instant now) {
    for (Notice notice : notices) {
      database
          .jdbc()
          .update(
              "INSERT INTO outbox (shard, notice, created_at) VALUES (?, ?, ?)",
              shard,
              Json.mapper().writeValueAsString(notice),
              now.toEpochMilli());
    }
  }

  /** Hands over all that wait, and keeps them if {@code send} returns a failure. */
  public Optional<String> deliver(Function<List<Notice>, Optional<String>> send) {
    TreeMap<Long, Notice> waiting = new TreeMap<>();
    database
        .jdbc()
        .query(
            "SELECT id, notice FROM outbox WHERE shard = ?",
            row -> {
              waiting.put(row.getLong(1), Json.mapper().readValue(row.getString(2), Notice.class));
            },
            shard);
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> failure = send.apply(List.copyOf(waiting.values()));
    if (failure.isEmpty()) {
      database
          .jdbc()
          .update("DELETE FROM outbox WHERE shard = ? AND id <= ?", shard, waiting.lastKey());
    }
    return failure;
  }
}
