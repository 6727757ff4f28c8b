package io.hcpreconciler.cli;

import io.hcpreconciler.apply.ResultConfigMap;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.support.Ansi;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.output.TeeWriter;
import org.jspecify.annotations.Nullable;

/**
 * All that a run prints, kept for {@code --result-configmap}. A run that fails has a result too.
 */
final class Transcript {
  static final String OPTION = "--result-configmap";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final ResultConfigMap target;
  private final Invocation invocation;

  private Transcript(ResultConfigMap target, Invocation invocation) {
    this.target = target;
    this.invocation = invocation;
  }

  static Optional<Transcript> requested(List<String> arguments, Invocation invocation) {
    Map<String, String> environment = invocation.environment();
    if (arguments.isEmpty() || !List.of("plan", "apply").contains(arguments.get(0))) {
      return Optional.empty();
    }
    return Options.unparsed(OPTION, arguments, environment)
        .map(name -> ResultConfigMap.inThisPod(name, shard(arguments, environment), environment))
        .map(target -> new Transcript(target, invocation));
  }

  /** The invocation whose output is kept. */
  Invocation recording() {
    Terminal terminal = invocation.terminal();
    return new Invocation(
        new Terminal(
            terminal.in(),
            new PrintWriter(new TeeWriter(terminal.out(), out)),
            new PrintWriter(new TeeWriter(terminal.err(), err), true),
            Ansi.NONE,
            false),
        invocation.environment(),
        invocation.clock(),
        invocation.config());
  }

  /** The run's verdict stands, whether or not this succeeds. */
  void publish(int exitCode) {
    if (exitCode == Exit.DONE && out.getBuffer().isEmpty()) {
      return; // it was skipped, and has no result
    }
    try {
      target.publish(invocation.clock().instant(), exitCode, out.toString(), err.toString());
    } catch (ApiException e) {
      invocation
          .terminal()
          .note("cannot put the result in the ConfigMap " + target.name() + ": " + e.getMessage());
    }
  }

  private static @Nullable Shard shard(List<String> arguments, Map<String, String> environment) {
    try {
      return Options.unparsed("--shard", arguments, environment).map(Shard::parse).orElse(null);
    } catch (IllegalArgumentException e) {
      return null; // the parser says why, and that is the result
    }
  }
}
