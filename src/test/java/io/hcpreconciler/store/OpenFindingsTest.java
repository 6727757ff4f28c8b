package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.snapshot.ClusterId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the webhook is given, over a series of runs that see one finding. */
class OpenFindingsTest {
  private static final String RULE = "recovery/pod-stuck";
  private static final ObjectRef POD = new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "a", "b");
  private static final List<String> ADVICE = List.of("Pass the flag", "Or run kubectl");

  private final Database database = Database.temporary();
  private final OpenFindings open = new OpenFindings(database);
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");

  @AfterEach
  void close() {
    database.close();
  }

  /**
   * A run is a plan, or an apply if it names an outcome. "quiet" has no webhook. On the right is
   * what each run tells.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          open, open, gone, gone                               | new, -, cured, -
          warning, open, warning                               | new, new, -
          symptom, open                                        | -, new
          symptom, gone                                        | -, -
          info, gone                                           | -, -
          open, symptom, gone                                  | new, -, cured
          open, waived, gone                                   | new, -, -
          open, gone deleting, gone                            | new, -, -
          open, gone unchecked, gone                           | new, -, cured
          open, gone read-long-ago, gone                       | new, -, cured
          # Closed without a cure, or not at all
          open, gone unseen, open, gone                        | new, -, -, cured
          open, gone deleted, gone                             | new, -, -
          open, other superseding, gone                        | new, new, cured
          open, quiet other superseding, gone                  | new, -, cured
          open, other superseding symptom, gone                | new, -, cured
          open, other superseding cured                        | new, cured
          quiet open, quiet other superseding, gone            | -, -, -
          # Healed between plan and apply
          open, stale info, gone                               | new, cured, -
          open, stale info unchecked, gone                     | new, -, cured
          open, stale, gone                                    | new, -, cured
          stale info, gone                                     | -, -
          # Runs without a webhook
          quiet open, open, open                               | -, new, -
          quiet open, gone unchecked                           | -, new
          quiet open, gone                                     | -, -
          quiet open, quiet gone, gone                         | -, -, -
          quiet open, waived                                   | -, -
          quiet open, stale info                               | -, -
          quiet cured, gone                                    | -, -
          quiet open, cured, gone                              | -, cured, -
          cured                                                | cured
          cured info                                           | -
          open, quiet gone, quiet gone, gone, gone             | new, -, -, cured, -
          open, quiet cured, gone                              | new, -, cured
          open, quiet gone, open, gone                         | new, -, -, cured
          warning, quiet open, open                            | new, -, new
          open, quiet blocked given-up, open, blocked given-up | new, -, given-up, -
          open, quiet blocked given-up, gone                   | new, -, cured
          quiet blocked given-up, open, gone                   | -, given-up, cured
          # Only a person can go on
          blocked advised, blocked advised, gone               | needs-person, -, cured
          advised, blocked advised                             | new, needs-person
          blocked advised, advised, open, blocked advised      | needs-person, -, -, -
          blocked advised, dry-run advised, blocked advised    | needs-person, -, -
          blocked advised, blocked unchecked, blocked advised  | needs-person, -, -
          blocked advised, failed advised, blocked advised     | needs-person, -, needs-person
          blocked advised, blocked, blocked advised            | needs-person, -, needs-person
          blocked advised, quiet cured, blocked advised        | needs-person, -, needs-person
          quiet blocked advised, advised, blocked advised      | -, needs-person, -
          quiet blocked advised, open, blocked advised         | -, new, needs-person
          blocked                                              | new
          blocked advised stepless                             | new
          blocked advised waived                               | -
          blocked advised symptom                              | -
          """)
  void eachChangeIsToldOnce(String runs, String told) {
    List<String> events = new ArrayList<>();
    for (String run : runs.split(", ", -1)) {
      List<Notice> notices = run(run);
      events.add(
          notices.isEmpty()
              ? "-"
              : notices.stream()
                  .map(notice -> notice.event().kebab())
                  .collect(Collectors.joining("+")));
    }

    assertThat(String.join(", ", events)).isEqualTo(told);
  }

  @Test
  void theInstructionsAreTheAdviceOfThatNoticeAlone() {
    assertThat(run("blocked advised")).singleElement().extracting(Notice::advice).isEqualTo(ADVICE);
    assertThat(run("gone")).singleElement().extracting(Notice::advice).isNull();
  }

  @Test
  void aCureThatWaitsToBeToldIsNotOpenAndIsForgottenInTheEnd() {
    run("open");
    run("quiet gone");
    assertThat(open.all()).isEmpty();

    Retention.prune(database, 1, now.plus(Duration.ofDays(31)));

    assertThat(run("gone")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "open, open, new",
    "open, gone,",
    "blocked advised, advised, needs-person",
    "blocked given-up, open, given-up"
  })
  void aNoticeThatTheWebhookRefusedForADayIsToldAgainIfItStillHolds(
      String first, String next, String told) {
    new Outbox(database, null).add(run(first), now);
    now = now.plus(Duration.ofHours(25));

    Retention.prune(database, 1, now);

    assertThat(run(next))
        .map(notice -> notice.event().kebab())
        .isEqualTo(Stream.ofNullable(told).toList());
    assertThat(database.jdbc().sql("SELECT * FROM outbox").query().listOfRows()).isEmpty();
  }

  /** The webhook takes the notices of a run that is "heard", which is another shard's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          open                               | new
          open, gone                         | new+cured
          heard open, gone                   | cured
          heard open, gone, open             | new
          open, gone, open                   | new
          open, gone, open, gone             | new+cured
          warning, open                      | new
          heard open, gone, symptom          | ''
          heard open, gone, quiet open       | ''
          heard open, gone, heard open       | ''
          open, heard gone                   | ''
          open, waived                       | ''
          blocked advised, advised           | needs-person
          blocked advised, failed advised    | new
          blocked advised, gone              | new+cured
          blocked given-up, gone, open       | new
          """)
  void noticesWaitUntilTheWebhookTakesThemAndAreSentOnlyIfStillTrue(String runs, String told) {
    Outbox outbox = new Outbox(database, null);
    for (String run : runs.split(", ", -1)) {
      List<Notice> notices = run(run);
      if (!run.contains("heard")) {
        outbox.add(notices, now);
        outbox.deliver(any -> Optional.of("down"));
      }
    }

    assertThat(
            delivered(outbox).stream()
                .map(notice -> notice.event().kebab())
                .collect(Collectors.joining("+")))
        .isEqualTo(told);
    assertThat(database.jdbc().sql("SELECT * FROM outbox").query().listOfRows()).isEmpty();
  }

  @Test
  void anIncidentThatIsBackInOneClusterIsNotToldAsCuredInTheOthers() {
    Outbox outbox = new Outbox(database, null);
    incident(3, 3);
    outbox.add(incident(3, 0), now);
    assertThat(outbox.deliver(any -> Optional.of("down"))).contains("down");
    outbox.add(incident(3, 1), now);

    assertThat(delivered(outbox)).extracting(Notice::event).containsExactly(Notice.Event.NEW);
  }

  private static List<Notice> delivered(Outbox outbox) {
    List<Notice> sent = new ArrayList<>();
    outbox.deliver(
        notices -> {
          assertThat(notices).isNotEmpty();
          sent.addAll(notices);
          return Optional.empty();
        });
    return sent;
  }

  @Test
  void anIncidentIsCuredWhenItsLastClusterIs() {
    assertThat(incident(3, 3)).extracting(Notice::event).containsOnly(Notice.Event.NEW);
    assertThat(incident(3, 1)).isEmpty();
    assertThat(incident(3, 2)).isEmpty();
    assertThat(incident(3, 0))
        .hasSize(3)
        .allMatch(notice -> notice.event() == Notice.Event.CURED)
        .extracting(Notice::shared)
        .containsOnly(
            new Notice.Shared(
                SampleReports.lostNode(3, "").incidents().get(0).id(),
                "recovery/node-lost",
                "Management node hub-1 is gone",
                List.of("Bring the node back", "Power it on")));
  }

  @Test
  void aClusterThatHasVanishedDoesNotHoldACureBackForGood() {
    incident(3, 3);
    assertThat(incident(2, 0)).isEmpty();

    now = now.plus(Duration.ofHours(2));

    assertThat(incident(2, 0)).hasSize(2);
  }

  /** What is told of a lost node by a run that sees so many clusters, of which so many have it. */
  private List<Notice> incident(int seen, int hit) {
    now = now.plusSeconds(60);
    List<ClusterReport> all = SampleReports.lostNode(seen, "").clusters();
    List<ClusterReport> clusters =
        all.stream()
            .map(
                each ->
                    new ClusterReport(
                        each.id(),
                        each.type(),
                        each.management(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        Map.of(),
                        now,
                        each.status(),
                        each.health(),
                        List.of(),
                        all.indexOf(each) < hit
                            ? each.findings().stream().filter(f -> f.shared() != null).toList()
                            : List.of(),
                        null))
            .toList();
    return Sighted.update(
        open,
        Report.of(
            new Report.Run(1, false, "plan", "1", now, now, null),
            clusters,
            List.of(),
            List.of(RuleInfo.hosted("recovery/node-lost", "")),
            0),
        true);
  }

  private List<Notice> run(String description) {
    Set<String> words = Set.of(description.split(" ", -1));
    now = now.plusSeconds(60);
    Remedy.Outcome outcome =
        Stream.of(Remedy.Outcome.values())
            .filter(each -> words.contains(each.kebab()))
            .findAny()
            .orElse(null);
    ClusterReport cluster =
        new ClusterReport(
            "clusters/a",
            ClusterId.Type.HOSTED,
            null,
            null,
            null,
            null,
            null,
            null,
            Map.of(),
            words.contains("read-long-ago") ? now.minus(Duration.ofDays(3)) : now,
            words.contains("deleting") ? ClusterReport.Status.SKIPPED : ClusterReport.Status.CLEAN,
            Health.UNKNOWN,
            words.contains("unchecked") ? List.of(new Unchecked(RULE, "no answer")) : List.of(),
            words.contains("gone") ? List.of() : List.of(finding(words, outcome)),
            null);
    return Sighted.update(
        open,
        Report.of(
            new Report.Run(1, false, outcome == null ? "plan" : "apply", "1", now, now, null),
            List.of(cluster),
            List.of(),
            List.of(RuleInfo.hosted(RULE, "")),
            0),
        words,
        !words.contains("quiet"));
  }

  private static Finding finding(Set<String> words, Remedy.Outcome outcome) {
    return new Finding(
        words.contains("other") ? "ccc" : "aaa",
        RULE,
        Stream.of(Severity.values())
            .filter(each -> words.contains(each.kebab()))
            .findAny()
            .orElse(Severity.ERROR),
        POD,
        null,
        "stuck",
        List.of(),
        List.of(),
        words.contains("symptom") ? "bbb" : null,
        words.contains("waived") ? "known" : null,
        new Remedy(
            Remedy.Mode.REVIEW,
            "Replace it",
            null,
            null,
            List.of(),
            words.contains("advised") ? ADVICE : List.of(),
            words.contains("stepless") ? List.of() : List.of(new Step.Evict(POD, "uid")),
            null,
            outcome,
            null,
            words.contains("given-up"),
            false,
            null,
            null,
            List.of()),
        null);
  }
}
