package io.hcpreconciler.explain;

import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.logs.LogEvidence;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.store.OwnWrites;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import io.hcpreconciler.timeline.Timeline;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One cluster in depth, as {@code explain -o json} prints it.
 *
 * @param cluster as a report has it
 * @param now the time that it was judged by
 * @param since where the timeline begins
 * @param leftOut how many lines of that period the timeline lacks, for its length
 * @param notRead what could have added to the timeline or the findings
 */
public record Explanation(
    String apiVersion,
    ClusterReport cluster,
    List<LogQuote> logs,
    Instant now,
    Instant since,
    List<Happening> timeline,
    int leftOut,
    List<String> notRead) {

  /** {@code gaps} are what the caller could not read, such as a file or the journal. */
  public static Explanation of(
      Cluster cluster,
      ClusterReport report,
      KnownFaults known,
      OwnWrites writes,
      Optional<Instant> since,
      List<String> gaps) {
    Timeline timeline = Timeline.of(cluster, report, writes, since);
    return new Explanation(
        Report.API_VERSION,
        report,
        new LogEvidence(cluster, known).all().stream().map(LogQuote::of).toList(),
        cluster.now().truncatedTo(ChronoUnit.SECONDS),
        timeline.since(),
        timeline.lines(),
        timeline.leftOut(),
        Stream.concat(gaps.stream(), unread(cluster))
            .map(SafeText::withoutCredentials)
            .distinct()
            .toList());
  }

  /** No rule reads these, so the report does not tell of them. */
  private static Stream<String> unread(Cluster cluster) {
    List<Input> inputs =
        Input.thatAre(Input.Trait.ONLY_EXPLAINED).stream()
            .filter(input -> input.place().isPartOf(cluster.id().type()))
            .toList();
    List<String> absent =
        inputs.stream()
            .filter(input -> cluster.reading(input) instanceof Reading.Absent)
            .map(input -> input.kind().kind() + "s")
            .distinct()
            .toList();
    return Stream.concat(
        inputs.stream().flatMap(input -> cluster.reading(input).failure().stream()),
        absent.isEmpty()
            ? Stream.empty()
            : Stream.of("some " + Words.list(absent) + ", which the source lacks"));
  }
}
