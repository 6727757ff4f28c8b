package io.hcpreconciler.cli;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.KebabCase;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.databind.node.JsonNodeFactory;

/** How options are read: their types, and the variables and settings that stand in for flags. */
final class Options {
  private static final String VARIABLE_PREFIX = "HCP_RECONCILER_";

  private Options() {}

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInput(otherwise);
    }
  }

  static void registerTypes(CommandLine line) {
    register(line, Duration.class, Durations::parse);
    register(line, Path.class, Path::of);
    register(line, Shard.class, Shard::parse);
    register(line, Selector.class, Selector::parse);
    register(
        line,
        Instant.class,
        text ->
            Json.time(JsonNodeFactory.instance.stringNode(text), "")
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "'" + text + "' is not a time such as 2026-01-05T03:00:00Z")));
    registerChoice(line, FailOn.class);
    registerChoice(line, Format.class);
    registerChoice(line, StdoutOption.Form.class);
    registerChoice(line, HistoryCommand.Form.class);
    registerChoice(line, LiveSettings.Guests.class);
    registerChoice(line, LiveOptions.Logs.class);
  }

  /** The {@code --config} file, which may itself come from a variable. */
  static Optional<Path> configFile(ParseResult command, Map<String, String> environment) {
    return Optional.ofNullable(command.<Path>matchedOptionValue("--config", null))
        .or(() -> variable("config", environment).map(Path::of));
  }

  /**
   * An option's value without the parser, for what must work when a command line does not parse.
   */
  static Optional<String> unparsed(
      String flag, List<String> arguments, Map<String, String> environment) {
    String value = variable(flag.substring(2), environment).orElse("");
    for (int i = 0; i < arguments.size() && !arguments.get(i).equals("--"); i++) {
      if (arguments.get(i).startsWith(flag + "=")) {
        value = arguments.get(i).substring(flag.length() + 1);
      } else if (arguments.get(i).equals(flag) && i + 1 < arguments.size()) {
        value = arguments.get(i + 1);
      }
    }
    return Optional.of(value).filter(given -> !given.isEmpty());
  }

  /** For each option that was not given: its variable or else its setting, written as a flag. */
  static List<String> defaults(
      ParseResult command, Map<String, String> environment, Map<String, List<String>> settings) {
    List<String> flags = new ArrayList<>();
    for (OptionSpec option : command.commandSpec().options()) {
      if (!option.usageHelp() && !command.hasMatchedOption(option)) {
        String name = name(option);
        variable(name, environment)
            .map(List::of)
            .orElse(
                opensAGate(command, name, settings)
                    ? List.of()
                    : settings.getOrDefault(name, List.of()))
            .forEach(value -> flags.add("--" + name + "=" + value));
      }
    }
    return flags;
  }

  /**
   * A file that is shared with scheduled plans must not let a simulation's "no" pass for a "yes".
   */
  private static boolean opensAGate(
      ParseResult command, String name, Map<String, List<String>> settings) {
    return command.commandSpec().name().equals("simulate")
        && name.equals("fail-on")
        && settings.getOrDefault(name, List.of()).stream()
            .anyMatch(FailOn.NONE.kebab()::equalsIgnoreCase);
  }

  static String name(OptionSpec option) {
    return option.longestName().substring(2);
  }

  /** An empty variable is an unset one, since Tekton and Kubernetes cannot leave one out. */
  private static Optional<String> variable(String name, Map<String, String> environment) {
    return Optional.ofNullable(environment.get(variableName(name)))
        .filter(value -> !value.isEmpty());
  }

  static String variableName(String name) {
    return VARIABLE_PREFIX + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static <T extends Enum<T> & KebabCase> void registerChoice(
      CommandLine line, Class<T> type) {
    List<T> choices = List.of(type.getEnumConstants());
    register(
        line,
        type,
        text ->
            choices.stream()
                .filter(choice -> choice.kebab().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "'"
                                + text
                                + "' is not one of "
                                + choices.stream()
                                    .map(choice -> choice.kebab())
                                    .collect(Collectors.joining(", ")))));
  }

  private static <T> void register(CommandLine line, Class<T> type, Function<String, T> parse) {
    line.registerConverter(
        type,
        text -> {
          try {
            return parse.apply(text);
          } catch (InvalidPathException e) {
            throw new TypeConversionException(Failures.describe(e));
          } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
          }
        });
  }
}
