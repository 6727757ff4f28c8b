package io.hcpreconciler.fix;

import io.hcpreconciler.config.WriteTarget;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.fix.edit.EditedText;
import io.hcpreconciler.fix.repository.Repository;
import io.hcpreconciler.fix.repository.SourceEditor;
import io.hcpreconciler.fix.repository.Unfixable;
import io.hcpreconciler.objects.Authored;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the proven patches of a report in the manifests that hold their objects. */
public final class ReportFixer {
  private static final String NOT_FROM_HERE =
      ". If the cluster still has the field after a sync, it was set there, and apply --ignore-gitops removes it";

  /** A finding that has a patch. */
  private record Wanted(ClusterReport cluster, Finding finding, Remedy remedy) {
    FixResult.Entry entry(String note) {
      return new FixResult.Entry(cluster.id(), finding, note);
    }

    String title() {
      return cluster.id() + " (" + finding.rule() + ")";
    }
  }

  private final Report report;
  private final Predicate<ClusterReport> isSelected;
  private final List<Wanted> wanted = new ArrayList<>();

  /**
   * @param name of the report's file, for messages
   * @param clusters the ids of those to fix; empty for all
   */
  public ReportFixer(Report report, String name, List<String> clusters, Predicate<String> rules) {
    this.report = report;
    List<ClusterRef> all = report.clusters().stream().map(ClusterReport::ref).toList();
    List<ClusterRef> chosen = new ArrayList<>();
    for (String given : clusters) {
      ClusterRef ref = WriteTarget.of(ClusterRef.parse(given), all, report.unread());
      if (!all.contains(ref)) {
        throw new BadInput(name + " has no cluster '" + given + "'");
      }
      chosen.add(ref);
    }
    this.isSelected = cluster -> chosen.isEmpty() || chosen.contains(cluster.ref());
    for (ClusterReport cluster : report.clusters()) {
      if (cluster.clusterId().isHosted() && !cluster.id().contains("/")) {
        throw new BadInput(name + " has a hosted cluster whose id is not NAMESPACE/NAME");
      }
      for (Finding finding : cluster.open()) {
        Remedy remedy = finding.remedy();
        if (remedy != null
            && !remedy.patches().isEmpty()
            && isSelected.test(cluster)
            && rules.test(finding.rule())) {
          Wanted each = new Wanted(cluster, finding, remedy);
          if (!remedy.patches().stream().allMatch(ReportFixer::isWellFormed)) {
            throw new BadInput(
                name + " has a step for " + each.title() + " that is no valid JSON patch");
          }
          wanted.add(each);
        }
      }
    }
  }

  public FixResult fix(
      List<String> paths, List<String> excludes, boolean dryRun, String searchPath) {
    paths.forEach(Fixer::requireOnDisk);
    Set<String> kinds = new TreeSet<>(Set.of(Kind.HOSTED_CLUSTER.kind()));
    wanted.stream()
        .filter(each -> whyNot(each.remedy()).isEmpty())
        .flatMap(each -> each.remedy().patches().stream())
        .forEach(step -> kinds.add(step.object().kind()));
    Repository repository = new Repository(paths, excludes, kinds, searchPath);
    SourceEditor editor = new SourceEditor(repository, report.clusters(), isSelected);
    List<FixResult.Entry> fixed = new ArrayList<>();
    List<FixResult.Entry> done = new ArrayList<>();
    List<FixResult.Entry> left = new ArrayList<>();
    List<FixResult.Refused> refused = new ArrayList<>();
    List<FixResult.Refused> elsewhere = new ArrayList<>();
    Set<String> warnings = new LinkedHashSet<>();
    for (Wanted each : wanted) {
      Optional<String> why = whyNot(each.remedy());
      if (why.isPresent()) {
        left.add(each.entry("Passed over: " + why.get()));
        continue;
      }
      try {
        SourceEditor.Result result = editor.make(each.cluster(), each.remedy().patches());
        String places = "Found at " + Words.list(result.places());
        if (result.edited().isEmpty()) {
          done.add(each.entry(places + (result.onlyRemoves() ? NOT_FROM_HERE : "")));
        } else {
          fixed.add(each.entry(places + "; the edit is in " + Words.list(result.edited())));
          warnings.addAll(result.warnings());
          warning(each).ifPresent(warnings::add);
        }
      } catch (Unfixable refusal) {
        boolean isAbsent = refusal.file().isEmpty();
        // A fleet's report also has clusters that are not kept in Git.
        boolean isExpected =
            isAbsent && each.remedy().patches().stream().allMatch(step -> step.owner() == null);
        left.add(each.entry((isExpected ? "Passed over: " : "Refused: ") + refusal.getMessage()));
        (isExpected ? elsewhere : refused)
            .add(
                new FixResult.Refused(
                    isAbsent ? String.join(", ", paths) : refusal.file(),
                    each.title() + ": " + refusal.getMessage()));
      }
    }
    if (fixed.isEmpty() && done.isEmpty() && refused.isEmpty()) {
      refused.addAll(elsewhere);
    }
    List<Rewrite> rewrites = new ArrayList<>();
    editor
        .drafts()
        .all()
        .forEach(
            (file, draft) ->
                rewrites.add(
                    new Rewrite(
                        draft.name(),
                        file,
                        draft.encoding(),
                        draft.before(),
                        new EditedText(draft.after(), List.of()))));
    if (!dryRun) {
      Rewrite.writeAll(rewrites);
    }
    List<FixResult.Entry> remaining =
        Stream.concat(left.stream(), dryRun ? fixed.stream() : Stream.empty()).toList();
    return new FixResult(
        Report.API_VERSION,
        dryRun,
        new Report.Summary(
            (int) report.clusters().stream().filter(isSelected).count(),
            count(remaining, Severity.ERROR),
            count(remaining, Severity.WARNING),
            repository.unread().size(),
            rewrites.size()),
        rewrites.stream().map(each -> new FixResult.Changed(each.name(), each.diff())).toList(),
        fixed,
        done,
        remaining,
        refused,
        repository.unread(),
        List.copyOf(warnings));
  }

  private static Optional<String> whyNot(Remedy remedy) {
    Remedy.Outcome outcome = remedy.outcome();
    if (remedy.patches().size() < remedy.steps().size()
        || !remedy.patches().stream()
            .allMatch(step -> Authored.covers(step.object(), step.patch()))) {
      return Optional.of("it changes what no manifest holds, so it is for apply");
    } else if (remedy.proof() == null
        || !EnumSet.of(Remedy.Mode.REVIEW, Remedy.Mode.MANIFEST).contains(remedy.mode())) {
      return Optional.of("it is no proven review or manifest remedy");
    } else if (outcome == Remedy.Outcome.STALE) {
      return Optional.of("it was stale; plan again");
    } else if (outcome == Remedy.Outcome.NOT_CURED
        || outcome == Remedy.Outcome.ROLLED_BACK
        || remedy.givenUp()) {
      return Optional.of("apply has tried it, and it did not cure");
    } else if (remedy.unreviewed()) {
      return Optional.of("a review left it out");
    }
    return remedy.patches().stream()
        .flatMap(step -> step.patch().stream())
        .filter(op -> !op.op().equals("test") || op.path().equals("/metadata/uid"))
        .filter(op -> String.valueOf(op.value()).contains(SafeText.HIDDEN))
        .findAny()
        .map(op -> "the report hides a credential that the patch would write");
  }

  private static Optional<String> warning(Wanted each) {
    List<Step.Patch> steps = each.remedy().patches();
    if (each.remedy().mode() == Remedy.Mode.MANIFEST) {
      return Optional.of(Fixer.IMMUTABLE);
    }
    return steps.stream()
        .skip(1)
        .filter(step -> Kind.MACHINE_SET.is(step.object()))
        .filter(
            step ->
                step.patch().stream()
                    .anyMatch(
                        op -> op.op().equals("replace") && "0".equals(String.valueOf(op.value()))))
        .findFirst()
        .map(
            down ->
                "a sync lowers %s at once, where apply would wait until the new Nodes are Ready. None of its Machines worked when the report was made. If one does now, merge that change later."
                    .formatted(down.object().display()));
  }

  private static boolean isWellFormed(Step.Patch step) {
    return step.object().apiVersion() != null
        && step.patch() != null
        && step.patch().stream().allMatch(ReportFixer::isWellFormed)
        && step.patch().stream().anyMatch(op -> !op.op().equals("test"));
  }

  private static boolean isWellFormed(@Nullable PatchOp op) {
    return op != null
        && op.path() != null
        && op.path().startsWith("/")
        && switch (String.valueOf(op.op())) {
          case "test", "remove" -> true;
          case "add", "replace" -> op.value() != null && !op.value().isNull();
          default -> false;
        };
  }

  private static int count(List<FixResult.Entry> entries, Severity severity) {
    return (int) entries.stream().filter(each -> each.finding().severity() == severity).count();
  }
}
