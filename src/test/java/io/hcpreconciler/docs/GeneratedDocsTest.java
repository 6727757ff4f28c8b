package io.hcpreconciler.docs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.OptionsPage;
import io.hcpreconciler.harness.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Holds the generated parts of the manual to the code. With -Ddocs.write it rewrites them. */
class GeneratedDocsTest {
  private static final String REGENERATE = "mvn -Dquick test -Dtest=GeneratedDocsTest -Ddocs.write";
  private static final String MARK =
      "<!-- The rest is generated from the code: see CONTRIBUTING.md. -->\n\n";
  private static final Pattern SAMPLE =
      Pattern.compile("(?s)(```console\n\\$ hcp-reconciler ([^\n]+)\n).*?```");

  private final InProcess command = new InProcess();

  @Test
  void theOptionsAreThoseOfTheCommands() throws IOException {
    holdReference("options", OptionsPage.render());
  }

  @Test
  void theRulesAreThoseOfTheCatalogue() throws IOException {
    StringBuilder page = new StringBuilder();
    list("rules").stream()
        .collect(
            groupingBy(rule -> text(rule, "id").replaceFirst("/.*", ""), TreeMap::new, toList()))
        .forEach(
            (family, rules) ->
                page.append("\n## %s\n\n".formatted(family))
                    .append(
                        Markdown.table(
                            "Rule|What it finds|Clusters|Run by",
                            rules.stream().map(GeneratedDocsTest::rule))));

    holdReference("rules", page.substring(1));
  }

  @Test
  void theFaultsAreThoseThatAFindingCanName() throws IOException {
    holdReference(
        "faults",
        Markdown.table("Fault|Cause", list("faults").stream().map(GeneratedDocsTest::fault)));
  }

  @Test
  void theMetricsAreThoseThatARunWrites() throws IOException {
    command.plan("--from", "examples/fleet", "--format", "prometheus").expectExit(0);
    String metrics = Files.readString(command.out().resolve("metrics.prom"));

    holdReference(
        "metrics",
        "## Metrics\n\n"
            + Markdown.table(
                "Metric|Type|Meaning",
                Pattern.compile("(?m)^# HELP (\\S+) (.*)\n# TYPE \\1 (\\w+)$")
                    .matcher(metrics)
                    .results()
                    .map(
                        help ->
                            List.of(
                                "`" + help.group(1) + "`",
                                help.group(3),
                                Markdown.text(help.group(2))))));
    assertThat(Path.of("docs/reference/metrics.md"))
        .content()
        .as("the table of labels, which is written by hand")
        .contains(
            Pattern.compile("[{,](\\w+)=\"")
                .matcher(metrics)
                .results()
                .map(label -> "`" + label.group(1) + "`")
                .distinct()
                .toList());
  }

  /** A sample is a "console" block: a command, and all that it prints. */
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/guide/verdict.md"})
  void eachSampleIsWhatItsCommandPrints(Path page) throws IOException {
    String written = Files.readString(page);

    assertThat(written).containsPattern(SAMPLE);
    hold(
        page,
        SAMPLE
            .matcher(written)
            .replaceAll(
                sample ->
                    Matcher.quoteReplacement(sample.group(1) + printed(sample.group(2)) + "```")));
  }

  private String printed(String arguments) {
    return command
        .run(arguments.split(" ", -1))
        .expectExit(0)
        .stdout()
        .replace(command.out().toString(), "hcp-report");
  }

  private List<JsonNode> list(String name) {
    return command.run(name, "-o", "json").expectExit(0).json().valueStream().toList();
  }

  private static List<String> rule(JsonNode rule) {
    return List.of(
        "[`%1$s`](../rules/%1$s.md)".formatted(text(rule, "id")),
        Markdown.text(text(rule, "summary")),
        rule.path("types").valueStream().map(JsonNode::asString).collect(joining(", ")),
        "`" + text(rule, "command") + "`");
  }

  private static List<String> fault(JsonNode fault) {
    return List.of(
        "`" + text(fault, "id") + "`",
        Markdown.text(text(fault, "cause").replaceAll("\\$\\{([^}]+)}", "`<$1>`")));
  }

  private static String text(JsonNode json, String field) {
    return json.path(field).asString();
  }

  private static void holdReference(String name, String generated) throws IOException {
    Path page = Path.of("docs/reference", name + ".md");
    String written = Files.readString(page);
    assertThat(written).contains(MARK);
    hold(page, written.substring(0, written.indexOf(MARK)) + MARK + generated);
  }

  private static void hold(Path page, String current) throws IOException {
    if (System.getProperty("docs.write") != null) {
      Files.writeString(page, current);
    }
    assertThat(page).as("%s is out of date; run `%s`", page, REGENERATE).hasContent(current);
  }
}
