package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.KebabCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JUnit XML: a suite for each cluster, and a case for each rule that applies to it. */
final class JunitReport {
  private JunitReport() {}

  /** How a case ended. The names are those of JUnit's elements. */
  private enum End implements KebabCase {
    SYSTEM_OUT,
    FAILURE,
    ERROR,
    SKIPPED
  }

  private record Case(String name, End end, String message, String detail) {}

  private record Suite(String name, List<Case> cases) {}

  static String render(Report report) {
    List<Suite> suites = new ArrayList<>();
    report
        .clusters()
        .forEach(c -> suites.add(new Suite(Wording.title(report, c), cases(report, c))));
    if (!report.unread().isEmpty()) {
      suites.add(
          new Suite(
              "unread files",
              report.unread().stream()
                  .map(file -> new Case(file.file(), End.ERROR, file.reason(), file.display()))
                  .toList()));
    }
    List<Case> all = suites.stream().flatMap(suite -> suite.cases().stream()).toList();
    Markup xml = new Markup().raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.open("testsuites", totals("hcp-reconciler", all)).newline();
    for (Suite suite : suites) {
      xml.raw("  ").open("testsuite", totals(suite.name(), suite.cases())).newline();
      suite.cases().forEach(each -> write(xml, suite, each));
      xml.raw("  ").close().newline();
    }
    return xml.close().newline().toString();
  }

  private static List<Case> cases(Report report, ClusterReport cluster) {
    Stream<String> applicable =
        report.rules().stream().filter(r -> r.types().contains(cluster.type())).map(RuleInfo::id);
    List<Case> cases = new ArrayList<>();
    // Skipped cases alone would leave a cluster that nobody could read looking green.
    if (cluster.status() == ClusterReport.Status.INCOMPLETE) {
      String reasons = String.join("\n", Wording.uncheckedByReason(cluster).keySet());
      cases.add(new Case("read", End.ERROR, "the cluster could not be read in full", reasons));
    }
    Stream.of(
            applicable,
            cluster.findings().stream().map(Finding::rule),
            cluster.unchecked().stream().map(Unchecked::rule))
        .flatMap(rules -> rules)
        .distinct()
        .sorted()
        .forEach(rule -> cases.add(judge(cluster, rule)));
    return cases;
  }

  private static Case judge(ClusterReport cluster, String rule) {
    if (cluster.status() == ClusterReport.Status.SKIPPED) {
      return new Case(rule, End.SKIPPED, "the cluster is being deleted", "");
    }
    String detail =
        cluster.findings().stream()
            .filter(finding -> finding.rule().equals(rule))
            .map(finding -> Wording.describe(Wording.standing(cluster, finding), cluster, finding))
            .collect(Collectors.joining("\n\n"));
    String failures =
        cluster.open().stream()
            .filter(finding -> finding.rule().equals(rule) && finding.severity() != Severity.INFO)
            .map(Finding::message)
            .collect(Collectors.joining("; "));
    if (!failures.isEmpty()) {
      return new Case(rule, End.FAILURE, failures, detail);
    }
    return cluster.unchecked().stream()
        .filter(unchecked -> unchecked.rule().equals(rule))
        .findFirst()
        .map(unchecked -> new Case(rule, End.SKIPPED, unchecked.reason(), detail))
        .orElseGet(() -> new Case(rule, End.SYSTEM_OUT, "", detail));
  }

  private static void write(Markup xml, Suite suite, Case each) {
    xml.raw("    ").open("testcase", "classname", suite.name(), "name", each.name());
    if (each.end() != End.SYSTEM_OUT) {
      xml.element(each.end().kebab(), each.detail(), "message", each.message());
    } else if (!each.detail().isEmpty()) {
      xml.element(each.end().kebab(), each.detail());
    }
    xml.close().newline();
  }

  private static String[] totals(String name, List<Case> cases) {
    Function<End, String> count =
        end -> String.valueOf(cases.stream().filter(each -> each.end() == end).count());
    return new String[] {
      "name", name,
      "tests", String.valueOf(cases.size()),
      "failures", count.apply(End.FAILURE),
      "errors", count.apply(End.ERROR),
      "skipped", count.apply(End.SKIPPED)
    };
  }
}
