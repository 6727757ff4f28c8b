package io.hcpreconciler.store;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;

/** Every write to a cluster: the intent before it is sent, and the result after. */
public final class Journal {
  /** A run that began this long before another, and never ended, is taken to have been killed. */
  private static final Duration OVERLAP = Duration.ofHours(1);

  private final Database database;
  private final JdbcClient jdbc;

  public Journal(Database database) {
    this.database = database;
    this.jdbc = database.jdbc();
  }

  /** Opens an attempt, unless its steps would take the run past its budget. */
  public Optional<RemedyAttempt> open(long run, RemedyAttempt.Intake intake, int budget) {
    int steps = Step.mostWrites(intake.remedy().steps());
    List<Long> opened = new ArrayList<>();
    database.exclusively(
        () -> {
          if (spent(run) + steps <= budget) {
            opened.add(
                insert(
                    "INSERT INTO treatments (run_id, cluster, steps, intake) VALUES (?, ?, ?, ?)",
                    run,
                    Results.key(intake.cluster()),
                    steps,
                    json(intake)));
          }
        });
    return opened.stream().findFirst().map(this::attempt);
  }

  /** The writes of this run and of those that overlap it, such as its fellow shards. */
  public int spent(long run) {
    return jdbc.sql(
            """
            SELECT COALESCE(SUM(CASE WHEN t.ending IS NULL THEN t.steps ELSE
              (SELECT COUNT(*) FROM changes c
               WHERE c.treatment = t.id AND c.run_id = t.run_id AND c.state <> 'not-made') END), 0)
            FROM treatments t JOIN runs r ON r.id = t.run_id JOIN runs me ON me.id = ?
            WHERE r.id = me.id OR r.finished_at > me.started_at
               OR (r.status = 'running' AND r.started_at + ? > me.started_at)
            """)
        .params(run, OVERLAP.toMillis())
        .query(Integer.class)
        .single();
  }

  public void end(long attempt, long run, RemedyAttempt.Ending ending) {
    jdbc.sql("UPDATE treatments SET ending = ?, ended_by = ? WHERE id = ?")
        .params(json(ending), run, attempt)
        .update();
  }

  /** Returns once the intent would survive a power cut. Only then may the write be sent. */
  public Change intend(long run, long attempt, Change.Intent intent) {
    AtomicLong id = new AtomicLong();
    database.atomically(
        () -> {
          count(run, 1);
          id.set(
              insert(
                  "INSERT INTO changes (run_id, treatment, cluster, state, intent) VALUES (?, ?, ?, 'intended', ?)",
                  run,
                  attempt,
                  Results.key(intent.cluster()),
                  json(intent)));
        });
    database.sync();
    return new Change(id.get(), run, attempt, Change.State.INTENDED, intent);
  }

  /** Records what became of an intent. The first answer stands. */
  public void settle(Change change, Change.State state) {
    database.atomically(
        () -> {
          int settled =
              jdbc.sql("UPDATE changes SET state = ? WHERE id = ? AND state = 'intended'")
                  .params(state.kebab(), change.id())
                  .update();
          if (settled == 1 && state == Change.State.NOT_MADE) {
            count(change.run(), -1);
          }
        });
  }

  public RemedyAttempt attempt(long id) {
    return attempts("id = ?", id).get(0);
  }

  /** Oldest first, as are all lists here. */
  public List<RemedyAttempt> attemptsOf(ClusterId cluster) {
    return attempts("cluster = ?", Results.key(cluster));
  }

  /** Those on the cluster with this UID, at whichever address it was reached. */
  public List<RemedyAttempt> attemptsOn(String clusterUid) {
    return attempts("POSITION(? IN intake) > 0", clusterUid).stream()
        .filter(each -> each.intake().clusterUid().equals(clusterUid))
        .toList();
  }

  /**
   * Those, of any cluster on this one's hub, that speak of this object's namespace, or of it if it
   * has none.
   */
  public List<RemedyAttempt> attemptsNaming(ClusterId neighbour, ObjectRef object) {
    Set<String> hub = KnownHubs.readOnly(database).keysLike(String.valueOf(neighbour.management()));
    return attempts(
            "POSITION(? IN intake) > 0",
            Objects.requireNonNullElse(object.namespace(), object.name()))
        .stream()
        .filter(each -> hub.contains(String.valueOf(each.intake().cluster().management())))
        .toList();
  }

  /** Those that the run began, ended or wrote for. */
  public List<RemedyAttempt> attemptsIn(long run) {
    return attempts(
        "run_id = ? OR ended_by = ? OR id IN (SELECT treatment FROM changes WHERE run_id = ?)",
        run,
        run,
        run);
  }

  /** Those that are under way or were interrupted, or that have a write in doubt. */
  public List<RemedyAttempt> unfinished() {
    return attempts(
        "ending IS NULL OR id IN (SELECT treatment FROM changes WHERE state = 'intended')");
  }

  /** The runs that must be kept until another has asked the cluster what they did. */
  Set<Long> unfinishedRuns() {
    return unfinished().stream()
        .flatMap(t -> Stream.concat(Stream.of(t.run()), t.changes().stream().map(Change::run)))
        .collect(Collectors.toSet());
  }

  public List<Change> changesIn(long run) {
    return changes("run_id = ?", run);
  }

  private List<RemedyAttempt> attempts(String where, Object... values) {
    // Changes are read second, so an attempt that has ended is seen with all of them.
    List<RemedyAttempt> bare =
        jdbc.sql("SELECT * FROM treatments WHERE " + where + " ORDER BY id")
            .params(values)
            .query(
                (row, number) -> {
                  String ending = row.getString("ending");
                  return new RemedyAttempt(
                      row.getLong("id"),
                      row.getLong("run_id"),
                      Json.mapper().readValue(row.getString("intake"), RemedyAttempt.Intake.class),
                      ending == null
                          ? null
                          : Json.mapper().readValue(ending, RemedyAttempt.Ending.class),
                      List.of());
                })
            .list();
    return bare.stream()
        .map(
            t ->
                new RemedyAttempt(
                    t.id(), t.run(), t.intake(), t.ending(), changes("treatment = ?", t.id())))
        .toList();
  }

  private List<Change> changes(String where, long value) {
    return jdbc.sql("SELECT * FROM changes WHERE " + where + " ORDER BY id")
        .param(value)
        .query(
            (row, number) ->
                new Change(
                    row.getLong("id"),
                    row.getLong("run_id"),
                    row.getLong("treatment"),
                    Change.State.valueOf(
                        row.getString("state").toUpperCase(Locale.ROOT).replace('-', '_')),
                    Json.mapper().readValue(row.getString("intent"), Change.Intent.class)))
        .list();
  }

  private void count(long run, int more) {
    jdbc.sql("UPDATE runs SET changes = changes + ? WHERE id = ?").params(more, run).update();
  }

  private long insert(String sql, Object... values) {
    KeyHolder key = new GeneratedKeyHolder();
    jdbc.sql(sql).params(values).update(key, "id");
    return Objects.requireNonNull(key.getKey()).longValue();
  }

  private static String json(Object value) {
    return Json.mapper().writeValueAsString(value);
  }
}
