package io.hcpreconciler.cli;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lays a command's help out with its common options first, and the rest under headings. */
final class HelpLayout {
  private static final Map<String, String> COMMON =
      Map.ofEntries(
          Map.entry("plan", "from kubeconfig context cluster output format fail-on config"),
          Map.entry("apply", "dry-run allow delete-unready cluster wait kubeconfig context config"),
          Map.entry("explain", "since output from kubeconfig context"),
          Map.entry(
              "simulate", "drain lose-node lose-zone roll upgrade add change kubeconfig context"),
          Map.entry("fix", "dry-run report allow"),
          Map.entry("undo", "dry-run state kubeconfig context"),
          Map.entry("history", "since output state"),
          Map.entry("rules", "output admission-policy"),
          Map.entry("faults", "output faults"),
          Map.entry("snapshot", "cluster logs kubeconfig context"),
          Map.entry("merge", "out format output latest"));

  /** A heading, and the names of its options in order, with spaces between them. */
  private record Group(String heading, String names) {}

  private static final List<Group> SUBJECTS =
      List.of(
          new Group("Choosing clusters and rules", "cluster namespace selector rule shard"),
          new Group(
              "Safety rails",
              "unattended ignore-gitops window max-changes max-cluster-changes wave-size"
                  + " max-failures max-attempts cool-down reset-after verify-timeout settle"),
          new Group("Reading clusters", "kubeconfig context hub guests logs wait"),
          new Group("Reading files", "from exclude now"),
          new Group("Reports and exit code", "output out format fail-on results result-configmap"),
          new Group(
              "Alerts",
              "alertmanager alertmanager-token-file alertmanager-ca alert-label alert-ttl"
                  + " runbook-url pushgateway webhook"),
          new Group(
              "Configuration and state",
              "config faults state skip-if-locked resume-within keep-runs"),
          new Group(
              "Timeouts and load",
              "concurrency qps request-timeout guest-timeout cluster-timeout no-shortcuts"));

  private HelpLayout() {}

  static void applyTo(CommandSpec command) {
    command
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .sectionMap()
        .put(SECTION_KEY_OPTION_LIST, HelpLayout::render);
  }

  /** These options by subject, as the reference lists them. */
  static Map<String, List<OptionSpec>> bySubject(List<OptionSpec> options) {
    return grouped(options, SUBJECTS);
  }

  private static String render(Help help) {
    CommandSpec command = help.commandSpec();
    Group common = new Group("Common options", COMMON.getOrDefault(command.name(), ""));
    return grouped(command.options(), Stream.concat(Stream.of(common), SUBJECTS.stream()).toList())
        .entrySet()
        .stream()
        .map(
            group ->
                help.createHeading("%n@|bold %s:|@%n", group.getKey())
                    + help.optionListExcludingGroups(group.getValue()))
        .collect(Collectors.joining());
  }

  /** Each option goes to the first group that names it, or else to the last heading. */
  private static Map<String, List<OptionSpec>> grouped(
      List<OptionSpec> options, List<Group> groups) {
    List<OptionSpec> left = new ArrayList<>(options);
    Map<String, List<OptionSpec>> byHeading = new LinkedHashMap<>();
    for (Group group : groups) {
      List<OptionSpec> members =
          Stream.of(group.names().split(" ", -1))
              .flatMap(name -> left.stream().filter(option -> Options.name(option).equals(name)))
              .toList();
      left.removeAll(members);
      byHeading.put(group.heading(), members);
    }
    byHeading.put("Other options", left);
    byHeading.values().removeIf(List::isEmpty);
    return byHeading;
  }
}
