package io.hcpreconciler.fix;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.source.files.FileSource;
import io.hcpreconciler.support.BadInput;
import java.io.File;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Corrects manifests, then reads them again to tell what is left. */
public final class Fixer {
  static final String IMMUTABLE =
      "these fields are immutable, so a cluster that already exists will refuse the change. Do not"
          + " force a GitOps sync (Argo CD Force or Replace, Flux force): that would delete the"
          + " cluster, and its data, to create it again.";

  private static final Pattern ARCHIVE = Pattern.compile("(?i).*\\.(tar|tgz|gz|zip)");

  private final Rulebook rulebook;
  private final List<String> allowed;
  private final Clock clock;

  /** {@code allowed} names the rules or families whose {@code review} remedies are taken too. */
  public Fixer(Rulebook rulebook, List<String> allowed, Clock clock) {
    allowed.forEach(rulebook::requireKnown);
    this.rulebook = rulebook;
    this.allowed = List.copyOf(allowed);
    this.clock = clock;
  }

  public FixResult fix(
      List<String> paths, List<String> excludes, Selection clusters, boolean dryRun) {
    paths.forEach(Fixer::requireOnDisk);
    Supplier<FileSource> files =
        () -> new FileSource(paths, excludes, InputStream.nullInputStream(), null, clock);
    FileSource source = files.get();
    Edits edits =
        Edits.of(
            source.inventory().select(clusters).stream()
                .flatMap(
                    outline ->
                        Correction.of(source.load(outline.id()), source, rulebook, allowed)
                            .stream())
                .toList(),
            source::whyUneditable);
    if (dryRun || edits.rewrites().isEmpty()) {
      return result(edits, source, clusters, dryRun);
    }
    Rewrite.writeAll(edits.rewrites());
    return result(edits, files.get(), clusters, false);
  }

  static void requireOnDisk(String path) {
    if (path.equals("-")) {
      throw new BadInput(
          "fix edits files in place, so it cannot take standard input; save it to a file");
    }
    if (ARCHIVE.matcher(path).matches() && !new File(path).isDirectory()) {
      throw new BadInput(
          path + ": fix edits files in place, so it cannot take an archive; unpack it");
    }
  }

  private FixResult result(Edits edits, FileSource source, Selection selection, boolean dryRun) {
    List<ClusterReport> clusters = examine(source, selection);
    List<Unread> unread = source.inventory().unread();
    Report.Run run = new Report.Run(0, false, "fix", "", clock.instant(), clock.instant(), null);
    boolean immutable =
        edits.corrections().stream().anyMatch(each -> each.remedy().mode() == Remedy.Mode.MANIFEST);
    return new FixResult(
        Report.API_VERSION,
        dryRun,
        Report.of(run, clusters, unread, List.of(), edits.rewrites().size()).summary(),
        edits.rewrites().stream()
            .map(each -> new FixResult.Changed(each.name(), each.diff()))
            .toList(),
        edits.corrections().stream()
            .map(each -> new FixResult.Entry(each.cluster().name(), each.finding(), null))
            .toList(),
        List.of(),
        clusters.stream()
            .flatMap(
                c -> c.open().stream().map(finding -> new FixResult.Entry(c.id(), finding, null)))
            .toList(),
        edits.refused().entrySet().stream()
            .map(e -> new FixResult.Refused(e.getKey(), e.getValue()))
            .toList(),
        unread,
        immutable ? List.of(IMMUTABLE) : List.of());
  }

  private List<ClusterReport> examine(FileSource source, Selection selection) {
    List<Cluster> outlines = source.inventory().outlines();
    return source.inventory().select(selection).stream()
        .map(outline -> rulebook.examine(source.load(outline.id()), clock.instant()))
        .map(rulebook.examineFleet(outlines))
        .toList();
  }
}
