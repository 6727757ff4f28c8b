package io.hcpreconciler.store;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Notices that wait for the webhook, so that neither a crash nor an outage loses one. */
public final class Outbox {
  private final JdbcClient jdbc;
  private final String shard;

  private record Waiting(long id, Notice notice) {}

  /** Each shard delivers its own, so that two never send the same one. */
  public Outbox(Database database, @Nullable String shard) {
    this.jdbc = database.jdbc();
    this.shard = Objects.requireNonNullElse(shard, "");
  }

  public void add(List<Notice> notices, Instant now) {
    for (Notice notice : notices) {
      jdbc.sql("INSERT INTO outbox (shard, notice, created_at) VALUES (?, ?, ?)")
          .params(shard, Json.mapper().writeValueAsString(notice), now.toEpochMilli())
          .update();
    }
  }

  /** Hands over all that wait, and keeps them if {@code send} returns a failure. */
  public Optional<String> deliver(Function<List<Notice>, Optional<String>> send) {
    List<Waiting> waiting =
        jdbc.sql("SELECT * FROM outbox WHERE shard = ? ORDER BY id")
            .param(shard)
            .query(Outbox::waiting)
            .list();
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> failure = send.apply(waiting.stream().map(Waiting::notice).toList());
    if (failure.isEmpty()) {
      jdbc.sql("DELETE FROM outbox WHERE shard = ? AND id <= ?")
          .params(shard, waiting.get(waiting.size() - 1).id())
          .update();
    }
    return failure;
  }

  /** Removes and returns every shard's notices from before this time. */
  static List<Notice> expire(Database database, Instant before) {
    String old = " FROM outbox WHERE created_at < ?";
    List<Waiting> expired =
        database
            .jdbc()
            .sql("SELECT *" + old)
            .param(before.toEpochMilli())
            .query(Outbox::waiting)
            .list();
    database.jdbc().sql("DELETE" + old).param(before.toEpochMilli()).update();
    return expired.stream().map(Waiting::notice).toList();
  }

  private static Waiting waiting(ResultSet row, int number) throws SQLException {
    return new Waiting(
        row.getLong("id"), Json.mapper().readValue(row.getString("notice"), Notice.class));
  }
}
