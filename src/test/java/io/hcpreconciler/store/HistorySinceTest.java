package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.history.HistorySince;
import io.hcpreconciler.history.HistorySincePage;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a series of runs, an hour apart and a minute long, leaves for {@code history --since}. */
class HistorySinceTest {
  private static final String RULE = "recovery/pod-stuck";
  private static final ClusterId CLUSTER = ClusterId.hosted("clusters", "a", null);
  private static final ObjectRef POD = new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "a", "b");
  private static final Step STEP = new Step.Evict(POD, "uid");
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private final Database database = Database.temporary();
  private Instant now = START;
  private Instant since = START;
  private String message = "stuck";

  @AfterEach
  void close() {
    database.close();
  }

  /** The period begins at "SINCE", or before the first run. Lengths are in minutes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      open, open                                  | appeared open 60
      open, SINCE, open                           | stillOpen open 60
      open, gone, SINCE, gone                     |
      open, SINCE, open, gone                     | cured cured-elsewhere 120
      open, SINCE, wrote cured                    | cured cured-by-apply 60 run 2; changes 1
      wrote cured                                 | appeared cured-by-apply 1 run 1; cured cured-by-apply 1 run 1; changes 1
      wrote not-cured, SINCE, gone                | cured cured-after-apply 60 run 1
      open, wrote killed, SINCE, gone             | cured cured-after-apply 120 run 2
      wrote rolled-back, SINCE, gone              | cured cured-elsewhere 60
      wrote cured, open, SINCE, gone              | cured cured-elsewhere 60
      open, SINCE, gone unchecked                 | stillOpen open 0
      open, SINCE, waived, waived                 | closed waived 60
      open, SINCE, gone deleting                  | closed cluster-deleted 60
      open, SINCE, gone unseen                    | stillOpen open 0
      open, SINCE, gone deleted                   | closed gone 60
      open, SINCE, other superseding              | appeared open 0; closed superseded 60
      symptom, gone, info, gone, waived           |
      # Coming back
      open, gone, SINCE, open                     | appeared open 0; recurring 1 true
      open, gone, SINCE, open other               | appeared open 0; recurring 1 true
      open, gone, open, SINCE, open               | stillOpen open 60
      open, SINCE, open other                     | appeared open 0; cured cured-elsewhere 60
      open, waived, SINCE, open                   | appeared open 0
      open, gone, SINCE, open, gone, open         | appeared cured-elsewhere 60; appeared open 0; cured cured-elsewhere 60; recurring 2 true
      # A plan sees the cure while the apply still watches
      open, SINCE, gone, cured overlapping        | cured cured-by-apply 120 run 3
      """)
  void eachOccurrenceIsCountedOnceAndCreditedToWhoeverEndedIt(String runs, String expected) {
    Stream.of(runs.split(", ", -1)).forEach(this::run);

    assertThat(digest()).isEqualTo(Objects.requireNonNullElse(expected, ""));
  }

  @Test
  void aVanishedClusterIsForgottenNotCuredAndPruningIsAdmitted() {
    run("open");
    run("open");

    Retention.prune(database, 1, now.plus(Duration.ofDays(31)));
    assertThat(digest()).isEqualTo("appeared forgotten 60; closed forgotten 60");
    assertThat(HistorySince.of(database, since).unrecordedUntil()).isNull();

    Retention.prune(database, 1, now.plus(Duration.ofDays(91)));
    assertThat(digest()).isEmpty();
    assertThat(page().text(Ansi.NONE))
        .contains("closed up to 2026-01-02T02:00:00Z are not on record");
  }

  @Test
  void aPeriodWithoutARunIsNotCalledQuiet() {
    run("gone");
    run("SINCE");

    assertThat(page().text(Ansi.NONE))
        .contains("No run has finished since then, so nothing is known");
  }

  @Test
  void thePagesKeepAClustersTextAsText() {
    message = "a|b\n<i>@here %s\033";
    Stream.of("open", "wrote cured", "open").forEach(this::run);

    assertThat(page().text(Ansi.NONE))
        .containsSubsequence(
            "2 new, 1 cured, 1 recurring, 1 change.",
            "New (2)",
            "Cured (1)",
            "2026-01-01T02:00:00Z  clusters/a  1h      apply, run 2  error: a|b <i>@here %s (recovery/pod-stuck). Remedy: Replace it\n",
            "Keeps coming back (1)",
            "1 time",
            "Changes (1)",
            "evict");
    assertThat(page().markdown())
        .contains("### Cured (1)", "| 1h | apply, run 2 | error: a\\|b \\<i\\>@\u200bhere %s (");
  }

  private HistorySincePage page() {
    return new HistorySincePage(HistorySince.of(database, since));
  }

  private String digest() {
    JsonNode json = Json.mapper().valueToTree(HistorySince.of(database, since));
    List<String> parts = new ArrayList<>();
    for (String list : List.of("appeared", "cured", "closed", "stillOpen")) {
      for (JsonNode each : json.required(list)) {
        parts.add(
            "%s %s %d%s"
                .formatted(
                    list,
                    each.path("reason").asString("open"),
                    each.path("seconds").asInt() / 60,
                    each.has("run") ? " run " + each.path("run") : ""));
      }
    }
    json.required("recurring")
        .forEach(each -> parts.add("recurring " + each.path("times") + " " + each.path("open")));
    if (!json.required("changes").isEmpty()) {
      parts.add("changes " + json.path("changes").size());
    }
    return String.join("; ", parts);
  }

  private void run(String description) {
    if (description.equals("SINCE")) {
      since = now.plusSeconds(1);
      return;
    }
    Set<String> words = Set.of(description.split(" ", -1));
    now = now.plus(Duration.ofHours(1));
    Instant started = now.minus(Duration.ofMinutes(words.contains("overlapping") ? 90 : 1));
    Remedy.Outcome outcome =
        Stream.of(Remedy.Outcome.values())
            .filter(each -> words.contains(each.kebab()))
            .findAny()
            .orElse(null);
    String command = outcome == null ? "plan" : "apply";
    long id = new Runs(database).begin(command, now.toString(), null, started, Duration.ZERO).id();
    Finding finding = finding(words, outcome);
    if (words.contains("wrote")) {
      write(id, finding, outcome);
    }
    if (words.contains("killed")) {
      return;
    }
    ClusterReport cluster =
        new ClusterReport(
            CLUSTER.name(),
            CLUSTER.type(),
            null,
            null,
            null,
            null,
            null,
            null,
            Map.of(),
            now,
            words.contains("deleting") ? ClusterReport.Status.SKIPPED : ClusterReport.Status.CLEAN,
            Health.UNKNOWN,
            words.contains("unchecked") ? List.of(new Unchecked(RULE, "no answer")) : List.of(),
            words.contains("gone") ? List.of() : List.of(finding),
            null);
    Report report =
        Report.of(
            new Report.Run(id, false, command, "1", started, now, null),
            List.of(cluster),
            List.of(),
            List.of(RuleInfo.hosted(RULE, "")),
            0);
    Sighted.update(new OpenFindings(database), report, words, false);
    new Runs(database).finish(report);
  }

  private void write(long run, Finding finding, Remedy.Outcome outcome) {
    Journal journal = new Journal(database);
    long attempt =
        journal
            .open(
                run,
                new RemedyAttempt.Intake(
                    CLUSTER, "uid", finding, List.of(), Map.of(), List.of(now), null, List.of()),
                10)
            .orElseThrow()
            .id();
    for (Change.Purpose purpose :
        outcome == Remedy.Outcome.ROLLED_BACK
            ? List.of(Change.Purpose.REMEDY, Change.Purpose.ROLLBACK)
            : List.of(Change.Purpose.REMEDY)) {
      Change.Intent intent =
          new Change.Intent(
              CLUSTER, RULE, purpose, new Change.Write(STEP, "uid", 1, List.of()), now);
      journal.settle(journal.intend(run, attempt, intent), Change.State.MADE);
    }
    if (outcome != null) {
      journal.end(attempt, run, RemedyAttempt.Ending.of(outcome, "because"));
    }
  }

  private Finding finding(Set<String> words, Remedy.Outcome outcome) {
    return new Finding(
        words.contains("other") ? "bbb" : "aaa",
        RULE,
        words.contains("info") ? Severity.INFO : Severity.ERROR,
        POD,
        null,
        message,
        List.of(),
        List.of(),
        words.contains("symptom") ? "ccc" : null,
        words.contains("waived") ? "known" : null,
        new Remedy(
            Remedy.Mode.REVIEW,
            "Replace it",
            null,
            null,
            List.of(),
            List.of(),
            List.of(STEP),
            null,
            outcome,
            null,
            false,
            false,
            null,
            null,
            List.of()),
        null);
  }
}
