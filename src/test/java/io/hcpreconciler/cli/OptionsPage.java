package io.hcpreconciler.cli;

import static java.util.stream.Collectors.joining;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.harness.Markdown;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The generated part of docs/reference/options.md. */
public final class OptionsPage {
  private static final Pattern DEFAULT = Pattern.compile("Default: (.*?)\\.(?: |$)");
  private static final String COLUMNS = "Option and variable|Meaning|Default";

  /** Commands share an option only if it means the same in each. */
  private record Meaning(String flag, String description) {
    Meaning(OptionSpec option) {
      this(OptionsPage.flag(option), OptionsPage.description(option));
    }
  }

  private final Map<String, CommandSpec> commands = commands();
  private final Map<Meaning, List<OptionSpec>> uses = new LinkedHashMap<>();

  private OptionsPage() {
    commands.values().stream()
        .flatMap(command -> command.options().stream())
        .filter(option -> !option.usageHelp())
        .forEach(
            option ->
                uses.computeIfAbsent(new Meaning(option), any -> new ArrayList<>()).add(option));
  }

  static Map<String, CommandSpec> commands() {
    Map<String, CommandSpec> commands = new LinkedHashMap<>();
    Commands.line(
            new Invocation(
                Terminal.ofProcess(Map.of()), Map.of(), Clock.systemUTC(), ConfigFile.NONE),
            "")
        .getSubcommands()
        .forEach((name, line) -> commands.put(name, line.getCommandSpec()));
    return commands;
  }

  public static String render() {
    OptionsPage page = new OptionsPage();
    return "## Commands\n"
        + page.commands.values().stream().map(page::command).collect(joining())
        + "\n## Shared options\n"
        + page.shared();
  }

  private String command(CommandSpec command) {
    StringBuilder out =
        new StringBuilder("\n### %s\n\n".formatted(command.name()))
            .append(Markdown.text(String.join(" ", command.usageMessage().description())))
            .append("\n\n```\n")
            .append(command.commandLine().getHelp().synopsis(0).strip())
            .append("\n```\n");
    for (ArgSpec argument : command.positionalParameters()) {
      out.append(
          "\n`%s`: %s\n".formatted(argument.paramLabel(), Markdown.text(description(argument))));
    }
    List<OptionSpec> own =
        command.options().stream().filter(option -> users(option).size() == 1).toList();
    if (!own.isEmpty()) {
      out.append('\n').append(Markdown.table(COLUMNS, own.stream().map(OptionsPage::cells)));
    }
    String headings =
        HelpLayout.bySubject(
                command.options().stream().filter(option -> users(option).size() > 1).toList())
            .keySet()
            .stream()
            .map(heading -> "[%s](#%s)".formatted(heading, Markdown.anchor(heading)))
            .collect(joining("; "));
    return out + (headings.isEmpty() ? "" : "\nShared options: " + headings + ".\n");
  }

  private String shared() {
    StringBuilder out = new StringBuilder();
    HelpLayout.bySubject(
            uses.values().stream().filter(all -> all.size() > 1).map(all -> all.get(0)).toList())
        .forEach(
            (heading, options) ->
                out.append("\n### %s\n\n".formatted(heading))
                    .append(
                        Markdown.table(
                            COLUMNS + "|Commands", options.stream().map(this::sharedCells))));
    return out.toString();
  }

  private List<String> sharedCells(OptionSpec option) {
    List<String> cells = new ArrayList<>(cells(option));
    List<String> users = users(option);
    cells.add(users.size() == commands.size() ? "All" : String.join(", ", users));
    return cells;
  }

  private List<String> users(OptionSpec option) {
    return uses.getOrDefault(new Meaning(option), List.of()).stream()
        .map(each -> each.command().name())
        .toList();
  }

  private static List<String> cells(OptionSpec option) {
    Matcher stated = DEFAULT.matcher(description(option));
    String byDefault = stated.find() ? stated.group(1) : "";
    return List.of(
        "`%s`<br>`%s`".formatted(flag(option), Options.variableName(Options.name(option))),
        Markdown.text(stated.replaceFirst("").strip()),
        Markdown.text(byDefault));
  }

  private static String flag(OptionSpec option) {
    String value = option.arity().min() == 0 ? " [%s]" : " %s";
    return String.join(", ", option.names())
        + (option.typeInfo().isBoolean() ? "" : value.formatted(option.paramLabel()));
  }

  private static String description(ArgSpec argument) {
    return String.join(" ", argument.description());
  }
}
