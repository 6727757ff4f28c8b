package io.hcpreconciler.fix;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code fix} did or, in a dry run, would do. {@code -o json} prints it.
 *
 * @param summary of the findings that the files hold now; its changes are the files changed
 * @param done the findings of a report whose patches the files held already
 * @param refused the files that were left alone although a patch was meant for them
 * @param remaining the findings that the files hold now
 */
public record FixResult(
    String apiVersion,
    boolean dryRun,
    Report.Summary summary,
    List<Changed> files,
    List<Entry> fixed,
    List<Entry> done,
    List<Entry> remaining,
    List<Refused> refused,
    List<Unread> unread,
    List<String> warnings) {

  /** A file, and its change as a unified diff. */
  public record Changed(String file, String diff) {}

  /**
   * A finding, and the id of its cluster.
   *
   * @param note for a finding of a report: where its objects are, or why it is left
   */
  public record Entry(String cluster, Finding finding, @Nullable String note) {}

  /** A file that is as it was, and why. */
  public record Refused(String file, String reason) {}

  /** The account for people, without the diffs. The lines hold the files' text, uncleaned. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (Entry each : fixed) {
      describe(lines, dryRun ? "would fix" : "fixed", each);
    }
    done.forEach(each -> describe(lines, "already done", each));
    Set<String> planned =
        fixed.stream().map(each -> each.finding().fingerprint()).collect(Collectors.toSet());
    List<Entry> left =
        remaining.stream()
            .filter(
                each ->
                    !dryRun
                        || !(planned.contains(each.finding().fingerprint())
                            || planned.contains(each.finding().causedBy())))
            .toList();
    for (Entry each : left) {
      describe(lines, each.finding().severity().kebab(), each);
      Remedy remedy = each.finding().remedy();
      if (each.note() == null
          && remedy != null
          && remedy.mode() == Remedy.Mode.REVIEW
          && !remedy.patches().isEmpty()) {
        lines.add("  To make this change, add --allow " + each.finding().rule());
      }
    }
    String changed = Words.count(files.size(), "file") + (dryRun ? " would change" : " changed");
    lines.add(
        "%s; findings: %d %s, %d left"
            .formatted(changed, fixed.size(), dryRun ? "to fix" : "fixed", left.size()));
    return lines;
  }

  private static void describe(List<String> lines, String verdict, Entry entry) {
    Finding finding = entry.finding();
    Location at = entry.note() == null ? finding.source() : null;
    String place = at == null ? "" : at.file() + ":" + at.line() + ": ";
    lines.add(
        "%s%s: %s: %s (%s)"
            .formatted(place, verdict, entry.cluster(), finding.message(), finding.rule()));
    Remedy remedy = finding.remedy();
    if (remedy != null) {
      lines.add("  " + remedy.summary());
      if (remedy.risk() != null) {
        lines.add("  Risk: " + remedy.risk());
      }
    }
    if (entry.note() != null) {
      lines.add("  " + entry.note());
    }
  }
}
