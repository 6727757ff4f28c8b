package io.hcpreconciler.cli;

import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.source.Source;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code plan}. */
@Command(
    name = "plan",
    description = "Check every cluster, and write the report and the patches. Changes no cluster.")
final class PlanCommand implements Callable<Integer> {

  @Mixin FileOptions files = new FileOptions();
  @Mixin JobOptions job = new JobOptions();

  private final Invocation invocation;

  PlanCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Options.require(
        job.wait == null || files.from.isEmpty(), "--wait is for live clusters, not --from");
    Rulebook rulebook = job.rulebook(invocation);
    if (!files.from.isEmpty() && (job.live.kubeconfig != null || !job.live.contexts.isEmpty())) {
      invocation
          .terminal()
          .note(
              "--from reads no live cluster; to check these manifests against one, run `simulate --add PATH`");
    }
    try (Source source =
        files
            .open(invocation, job.live)
            .<Source>map(found -> found.reading(job.live.logChoice(rulebook)))
            .orElseGet(() -> job.liveSource(invocation, rulebook))) {
      return job.run(invocation, source, job.selection.selection(), rulebook, "", null);
    }
  }
}
