package io.hcpreconciler.store;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which findings are open and since when, and so which are new and which are cured. */
public final class OpenFindings {
  private final Database database;

  public OpenFindings(Database database) {
    this.database = database;
  }

  /** A finding that the last run to check its rule still saw. */
  public record Open(
      String clusterKey,
      Notice finding,
      boolean symptom,
      boolean givenUp,
      Instant since,
      Instant lastSeen) {}

  /** Oldest first. */
  public List<Open> all() {
    return database
        .jdbc()
        .query(
            "SELECT * FROM open_findings ORDER BY first_seen, cluster, fingerprint",
            (row, number) ->
                new Open(
                    row.getString("cluster"),
                    Json.mapper().readValue(row.getString("notice"), Notice.class),
                    row.getBoolean("symptom"),
                    row.getBoolean("given_up"),
                    Runs.seconds(row.getLong("first_seen")),
                    Runs.seconds(row.getLong("last_seen"))));
  }

  /**
   * Takes in a finished run, and returns what people should hear of: causes, not their symptoms.
   */
  public List<Notice> update(Report report) {
    Map<String, List<Open>> known = all().stream().collect(Collectors.groupingBy(Open::clusterKey));
    Set<String> rules = report.rules().stream().map(RuleInfo::id).collect(Collectors.toSet());
    List<Notice> notices = new ArrayList<>();
    for (ClusterReport cluster : report.clusters()) {
      Map<String, Open> before = new LinkedHashMap<>();
      known
          .getOrDefault(Results.key(cluster.clusterId()), List.of())
          .forEach(open -> before.put(open.finding().fingerprint(), open));
      for (Finding finding : cluster.findings()) {
        Open was = before.remove(finding.fingerprint());
        if (cluster.open().contains(finding)) {
          keep(cluster, finding, was, report.run().finishedAt()).ifPresent(notices::add);
        } else {
          close(finding.fingerprint());
          if (finding.waived() == null && finding.causedBy() == null) {
            notices.add(notice(Notice.Event.CURED, cluster, finding));
          }
        }
      }
      for (Open gone : before.values()) {
        Notice was = gone.finding();
        // Not seen is not cured, unless its rule looked.
        boolean looked =
            rules.contains(was.rule())
                && cluster.unchecked().stream().noneMatch(u -> u.rule().equals(was.rule()));
        if (looked) {
          close(was.fingerprint());
          if (!gone.symptom() && cluster.status() != ClusterReport.Status.SKIPPED) {
            notices.add(
                new Notice(
                    Notice.Event.CURED,
                    was.cluster(),
                    was.management(),
                    was.fingerprint(),
                    was.rule(),
                    was.severity(),
                    was.message()));
          }
        }
      }
    }
    return notices.stream().filter(notice -> notice.severity() != Severity.INFO).toList();
  }

  private Optional<Notice> keep(
      ClusterReport cluster, Finding finding, @Nullable Open was, Instant now) {
    boolean symptom = finding.causedBy() != null;
    boolean wasGivenUp = was != null && was.givenUp();
    boolean givenUp = wasGivenUp || (finding.remedy() != null && finding.remedy().givenUp());
    Notice notice = notice(Notice.Event.NEW, cluster, finding);
    close(finding.fingerprint());
    database
        .jdbc()
        .update(
            "INSERT INTO open_findings (fingerprint, cluster, notice, symptom, given_up, first_seen, last_seen) VALUES (?, ?, ?, ?, ?, ?, ?)",
            finding.fingerprint(),
            Results.key(cluster.clusterId()),
            Json.mapper().writeValueAsString(notice),
            symptom,
            givenUp,
            (was == null ? now : was.since()).toEpochMilli(),
            now.toEpochMilli());
    if (givenUp && !wasGivenUp) {
      return Optional.of(notice(Notice.Event.GIVEN_UP, cluster, finding));
    }
    // A symptom that outlives its cause, and a finding that has got worse, are news too.
    boolean news =
        was == null || was.symptom() || finding.severity().compareTo(was.finding().severity()) < 0;
    return news && !symptom ? Optional.of(notice) : Optional.empty();
  }

  private void close(String fingerprint) {
    database.jdbc().update("DELETE FROM open_findings WHERE fingerprint = ?", fingerprint);
  }

  private static Notice notice(Notice.Event event, ClusterReport cluster, Finding finding) {
    return new Notice(
        event,
        cluster.id(),
        cluster.management(),
        finding.fingerprint(),
        finding.rule(),
        finding.severity(),
        finding.message());
  }
}
