package io.hcpreconciler.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code completion}. */
@Command(name = "completion", description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  CompletionCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    invocation
        .terminal()
        .out()
        .print(AutoComplete.bash("hcp-reconciler", Commands.line(invocation, "")));
    return Exit.DONE;
  }
}
