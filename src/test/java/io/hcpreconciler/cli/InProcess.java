package io.hcpreconciler.cli;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.support.Ansi;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command inside the test's JVM, which is ten times quicker than starting a process. */
public final class InProcess {
  private final Path folder = Scratch.folder("run");
  private final Map<String, String> environment = new HashMap<>();
  private Clock clock = Clock.systemUTC();

  public InProcess() {
    environment.put("HOME", folder.toString());
    environment.put("HCP_RECONCILER_OUT", out().toString());
    environment.put("HCP_RECONCILER_DEBUG", "1");
    // A busy machine must not pass for a dead guest.
    environment.put("HCP_RECONCILER_GUEST_TIMEOUT", "1m");
  }

  public static InProcess against(Path kubeconfig) {
    return new InProcess().env("KUBECONFIG", kubeconfig.toString());
  }

  public InProcess env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public InProcess later(Duration offset) {
    clock = Clock.offset(clock, offset);
    return this;
  }

  public Path folder() {
    return folder;
  }

  public Path out() {
    return folder.resolve("out");
  }

  public Path state() {
    return folder.resolve(".local/state/hcp-reconciler");
  }

  public Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(err),
            Ansi.NONE,
            false);
    int exit =
        Main.run(
            List.of(arguments),
            new Invocation(terminal, Map.copyOf(environment), clock, ConfigFile.NONE));
    return new Result(exit, out.toString(), err.toString());
  }

  /** {@code plan -o json}, with further options. */
  public Result plan(String... options) {
    return run(
        Stream.concat(Stream.of("plan", "-o", "json"), Stream.of(options)).toArray(String[]::new));
  }
}
