package io.hcpreconciler.report.format;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.KebabCase;
import io.hcpreconciler.support.SafeText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * JUnit XML: a suite for each cluster, and a case for each rule that applies to it. Text is cleaned
 * first, since the writer passes on the characters that XML forbids.
 */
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

  private record Suite(String name, @Nullable ClusterReport cluster, List<Case> cases) {}

  /** The totals come first, so the suites are made twice, and never held all at once. */
  static void write(Report report, Writer out) throws IOException {
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      open(xml, "\n", "testsuites");
      totals(xml, "hcp-reconciler", suites(report).flatMap(suite -> suite.cases().stream()));
      for (Iterator<Suite> suites = suites(report).iterator(); suites.hasNext(); ) {
        Suite suite = suites.next();
        open(xml, "\n  ", "testsuite");
        totals(xml, suite.name(), suite.cases().stream());
        ClusterReport cluster = suite.cluster();
        if (cluster != null) {
          open(xml, "\n    ", "properties");
          property(xml, "health", cluster.health().kebab());
          if (cluster.hub() != null) {
            property(xml, "hub", cluster.hub());
          }
          xml.writeEndElement();
        }
        for (Case each : suite.cases()) {
          write(xml, suite, each);
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e.getCause());
    }
    out.write("\n");
  }

  private static Stream<Suite> suites(Report report) {
    List<Case> incidents = report.incidents().stream().map(each -> judge(report, each)).toList();
    List<Case> unread =
        report.unread().stream()
            .map(file -> new Case(file.file(), End.ERROR, file.reason(), file.display()))
            .toList();
    return Streams.concat(
        incidents.isEmpty() ? Stream.empty() : Stream.of(new Suite("incidents", null, incidents)),
        report.clusters().stream()
            .map(c -> new Suite(Wording.title(report, c), c, cases(report, c))),
        unread.isEmpty() ? Stream.empty() : Stream.of(new Suite("unread files", null, unread)));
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
        .forEach(rule -> cases.add(judge(report, cluster, rule)));
    return cases;
  }

  private static Case judge(Report report, Incident incident) {
    return new Case(
        Wording.where(incident),
        incident.severity() == Severity.INFO ? End.SYSTEM_OUT : End.FAILURE,
        incident.message(),
        Wording.describe(report, incident));
  }

  private static String describe(Report report, ClusterReport cluster, Finding finding) {
    String standing = Wording.standing(cluster, finding);
    return report
        .incidentOf(cluster.rootOf(finding))
        .filter(incident -> finding.steps().isEmpty())
        .map(
            incident ->
                SafeText.oneLine(
                    "%s: %s: see the incident of %s"
                        .formatted(standing, finding.message(), incident.object().display())))
        .orElseGet(() -> Wording.describe(standing, cluster, finding));
  }

  private static Case judge(Report report, ClusterReport cluster, String rule) {
    if (cluster.status() == ClusterReport.Status.SKIPPED) {
      return new Case(rule, End.SKIPPED, "the cluster is being deleted", "");
    }
    String detail =
        cluster.findings().stream()
            .filter(finding -> finding.rule().equals(rule))
            .map(finding -> describe(report, cluster, finding))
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

  private static void write(XMLStreamWriter xml, Suite suite, Case each) throws XMLStreamException {
    open(xml, "\n    ", "testcase");
    xml.writeAttribute("classname", SafeText.oneLine(suite.name()));
    xml.writeAttribute("name", SafeText.oneLine(each.name()));
    if (each.end() != End.SYSTEM_OUT || !each.detail().isEmpty()) {
      xml.writeStartElement(each.end().kebab());
      if (each.end() != End.SYSTEM_OUT) {
        xml.writeAttribute("message", SafeText.oneLine(each.message()));
      }
      xml.writeCharacters(SafeText.printable(each.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static void property(XMLStreamWriter xml, String name, String value)
      throws XMLStreamException {
    xml.writeEmptyElement("property");
    xml.writeAttribute("name", name);
    xml.writeAttribute("value", SafeText.oneLine(value));
  }

  private static void open(XMLStreamWriter xml, String indent, String tag)
      throws XMLStreamException {
    xml.writeCharacters(indent);
    xml.writeStartElement(tag);
  }

  private static void totals(XMLStreamWriter xml, String name, Stream<Case> cases)
      throws XMLStreamException {
    Multiset<End> ends = EnumMultiset.create(End.class);
    cases.forEach(each -> ends.add(each.end()));
    xml.writeAttribute("name", SafeText.oneLine(name));
    xml.writeAttribute("tests", String.valueOf(ends.size()));
    xml.writeAttribute("failures", String.valueOf(ends.count(End.FAILURE)));
    xml.writeAttribute("errors", String.valueOf(ends.count(End.ERROR)));
    xml.writeAttribute("skipped", String.valueOf(ends.count(End.SKIPPED)));
  }
}
