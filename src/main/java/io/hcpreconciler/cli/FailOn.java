package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.support.KebabCase;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What makes a finished run exit with a failure. Each level includes those before it. */
enum FailOn implements KebabCase {
  NONE,
  INCOMPLETE,
  ERROR,
  WARNING;

  int exitCode(Report report) {
    Set<Remedy.Outcome> outcomes =
        report.clusters().stream()
            .flatMap(cluster -> cluster.findings().stream())
            .flatMap(finding -> Stream.ofNullable(finding.remedy()))
            .flatMap(remedy -> Stream.ofNullable(remedy.outcome()))
            .collect(Collectors.toSet());
    if (outcomes.contains(Remedy.Outcome.FAILED)) {
      return Exit.FAILED;
    } else if (this != NONE && !report.awaitedInVain().isEmpty()) {
      // Not 3: that a guest cannot be read is the very thing that was waited for.
      return Exit.FINDINGS;
    }
    Simulation simulation = report.simulation();
    if (this != NONE && simulation != null && simulation.verdict() != Simulation.Safety.SAFE) {
      // Whoever gates a change on this must not take a doubt for a yes.
      return simulation.verdict() == Simulation.Safety.UNSAFE ? Exit.FINDINGS : Exit.INCOMPLETE;
    }
    return exitCode(
        report.summary(),
        outcomes.contains(Remedy.Outcome.NOT_CURED)
            || outcomes.contains(Remedy.Outcome.ROLLED_BACK));
  }

  int exitCode(Report.Summary summary, boolean triedInVain) {
    if (this == NONE) {
      return Exit.DONE;
    } else if (summary.incomplete() > 0) {
      return Exit.INCOMPLETE;
    }
    boolean remain =
        (this != INCOMPLETE && summary.errors() > 0) || (this == WARNING && summary.warnings() > 0);
    return remain || triedInVain ? Exit.FINDINGS : Exit.DONE;
  }
}
