package io.hcpreconciler.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;

/** The top of the command line, and the commands under it. */
@Command(
    name = "hcp-reconciler",
    synopsisSubcommandLabel = "COMMAND",
    description = "Finds, explains and repairs faults in fleets of HyperShift hosted clusters.",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "`hcp-reconciler COMMAND --help` lists a command's options. Each can also be set as"
          + " HCP_RECONCILER_<OPTION>, or in the --config file."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:Findings remain at the --fail-on level, or apply did not cure",
      "2:Bad usage or input, or rejected credentials",
      "3:Done, but a cluster or file could not be read",
      "4:The run or a write failed, or the state is locked; run again to resume"
    })
final class Commands {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private static Map<String, Function<Invocation, Callable<Integer>>> all() {
    Map<String, Function<Invocation, Callable<Integer>>> commands = new LinkedHashMap<>();
    commands.put("plan", PlanCommand::new);
    commands.put("apply", ApplyCommand::new);
    commands.put("explain", ExplainCommand::new);
    commands.put("simulate", SimulateCommand::new);
    commands.put("fix", FixCommand::new);
    commands.put("undo", UndoCommand::new);
    commands.put("history", HistoryCommand::new);
    commands.put("rules", RulesCommand::new);
    commands.put("faults", FaultsCommand::new);
    commands.put("snapshot", SnapshotCommand::new);
    commands.put("merge", MergeCommand::new);
    commands.put("completion", CompletionCommand::new);
    return commands;
  }

  /** Only the named command is set up, which is quicker; any other word gives them all. */
  static CommandLine line(Invocation invocation, String name) {
    CommandLine line = new CommandLine(new Commands());
    var commands = all();
    commands.forEach(
        (each, command) -> {
          if (each.equals(name) || !commands.containsKey(name)) {
            CommandLine sub = new CommandLine(command.apply(invocation));
            HelpLayout.applyTo(sub.getCommandSpec());
            line.addSubcommand(each, sub);
          }
        });
    line.getCommandSpec().version("hcp-reconciler " + Invocation.version());
    Options.registerTypes(line);
    // An argument that begins with '@' is text, not a file of more arguments.
    return line.setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpWidth(80)
        .setUsageHelpLongOptionsMaxWidth(20)
        .setOut(invocation.terminal().out())
        .setErr(invocation.terminal().err())
        .setColorScheme(
            Help.defaultColorScheme(
                invocation.terminal().ansi().enabled() ? Help.Ansi.ON : Help.Ansi.OFF));
  }
}
