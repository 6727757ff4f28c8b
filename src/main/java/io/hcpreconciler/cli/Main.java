package io.hcpreconciler.cli;

import com.google.common.base.Throwables;
import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.config.FaultFiles;
import io.hcpreconciler.kube.Login;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command, and turns every way it can end into a message and an exit code. */
public final class Main {
  private static final String DEBUG = "HCP_RECONCILER_DEBUG";

  private Main() {}

  public static void main(String[] arguments) {
    LogManager.getLogManager().reset();
    Terminal terminal = Terminal.ofProcess(System.getenv());
    if (System.getenv().containsKey(DEBUG)) {
      RequestLog.printTo(terminal.err());
    }
    // Only a signal runs this. All that counts is committed as it happens, so stopping is enough.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  terminal.note("interrupted; run again to resume");
                  Runtime.getRuntime().halt(Exit.FAILED);
                }));
    int code =
        run(
            List.of(arguments),
            new Invocation(terminal, System.getenv(), Clock.systemUTC(), ConfigFile.NONE));
    Runtime.getRuntime().halt(code);
  }

  static int run(List<String> arguments, Invocation invocation) {
    return exitCodeOf(
        invocation,
        () -> {
          Optional<ResultFiles> results =
              ResultFiles.requested(arguments, invocation.environment());
          results.ifPresent(files -> files.begin(arguments.contains("simulate")));
          Optional<Transcript> transcript = Transcript.requested(arguments, invocation);
          Invocation recorded = transcript.map(Transcript::recording).orElse(invocation);
          int verdict = exitCodeOf(recorded, () -> dispatch(arguments, recorded));
          boolean lost = invocation.terminal().out().checkError();
          if (lost) {
            recorded
                .terminal()
                .note("cannot write standard output, so it is incomplete; is the disk full?");
          }
          int code = lost ? Exit.FAILED : verdict;
          transcript.ifPresent(each -> each.publish(code));
          results.ifPresent(files -> files.end(code));
          return code;
        });
  }

  private static int exitCodeOf(Invocation invocation, Callable<Integer> work) {
    Terminal terminal = invocation.terminal();
    try {
      return work.call();
    } catch (ParameterException e) {
      terminal.note(
          e.getMessage()
              + "; see `"
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help`");
      return Exit.BAD_INPUT;
    } catch (BadInput e) {
      terminal.note(withAdvice(String.valueOf(e.getMessage()), invocation.environment()));
      return Exit.BAD_INPUT;
    } catch (RunFailure e) {
      terminal.note(withAdvice(String.valueOf(e.getMessage()), invocation.environment()));
      return Exit.FAILED;
    } catch (OutOfMemoryError e) {
      terminal.note(
          "out of memory; raise -Xmx in JAVA_OPTS or lower --concurrency, and run again to resume");
      return Exit.FAILED;
    } catch (Exception | Error e) {
      if (Throwables.getRootCause(e) instanceof InvalidPathException) {
        terminal.note(Failures.describe(e));
        return Exit.BAD_INPUT;
      }
      terminal.note(
          "internal error: "
              + e.getClass().getSimpleName()
              + ": "
              + Failures.describe(e)
              + "; set HCP_RECONCILER_DEBUG=1 for the trace");
      if (invocation.environment().containsKey(DEBUG)) {
        e.printStackTrace(terminal.err());
      }
      return Exit.FAILED;
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  /** A new volume belongs to root. */
  static String withAdvice(String message, Map<String, String> environment) {
    return Login.isInPod(environment)
            && message.matches("(?is).*(cannot (write|use).*: permission denied|is not writable).*")
        ? message
            + "; to make a volume writable outside OpenShift, give the pod securityContext.fsGroup: 65532"
        : message;
  }

  private static int dispatch(List<String> arguments, Invocation bare) throws Exception {
    String name = arguments.isEmpty() ? "" : arguments.get(0);
    CommandLine line = Commands.line(bare, name);
    ParseResult parsed = line.parseArgs(arguments.toArray(String[]::new));
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Exit.DONE;
    } else if (!parsed.hasSubcommand()) {
      line.usage(bare.terminal().err());
      return Exit.BAD_INPUT;
    }
    Optional<Path> file = Options.configFile(parsed.subcommand(), bare.environment());
    Invocation invocation = file.map(path -> bare.with(load(path, bare))).orElse(bare);
    List<String> defaults =
        Options.defaults(parsed.subcommand(), bare.environment(), invocation.config().settings());
    if (file.isPresent()
        || !defaults.isEmpty()
        || parsed.subcommand().hasMatchedOption("--faults")) {
      List<String> completed = new ArrayList<>(arguments);
      completed.addAll(1, defaults);
      try {
        parsed = Commands.line(invocation, name).parseArgs(completed.toArray(String[]::new));
        List<Path> faults = parsed.subcommand().matchedOptionValue("--faults", List.of());
        if (!faults.isEmpty()) {
          Invocation taught = invocation.with(invocation.config().with(FaultFiles.load(faults)));
          parsed = Commands.line(taught, name).parseArgs(completed.toArray(String[]::new));
        }
      } catch (ParameterException e) {
        throw new BadInput(
            e.getMessage()
                + " (set by an HCP_RECONCILER_ variable"
                + file.map(path -> " or in " + path).orElse("")
                + ")",
            e);
      }
    }
    return (Integer) ((Callable<?>) parsed.subcommand().commandSpec().userObject()).call();
  }

  /** One file serves every command, so a setting need only be an option of one of them. */
  private static ConfigFile load(Path file, Invocation invocation) {
    ConfigFile config = ConfigFile.load(file);
    if (!config.settings().isEmpty()) {
      Set<String> known =
          Commands.line(invocation, "").getSubcommands().values().stream()
              .flatMap(command -> command.getCommandSpec().options().stream())
              .map(Options::name)
              .collect(Collectors.toSet());
      for (String setting : config.settings().keySet()) {
        Options.require(
            known.contains(setting) && !Set.of("config", "help").contains(setting),
            file + ": settings." + setting + " is not an option of any command");
        Options.require(
            !Transcript.OPTION.equals("--" + setting),
            file
                + ": give "
                + Transcript.OPTION
                + " as a flag, so that a fault in this file is published too");
      }
    }
    return config;
  }
}
