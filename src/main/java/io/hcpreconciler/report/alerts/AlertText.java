package io.hcpreconciler.report.alerts;

import io.hcpreconciler.finding.Alert.Urgency;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An alert's labels and annotations.
 *
 * @param rulePages where the folder {@code docs/rules} is served
 * @param runbooks of each known fault that has one, by the fault's id
 */
public record AlertText(
    ChosenLabels chosen, String rulePages, Function<String, Optional<String>> runbooks) {
  private static final int MOST_LINES = 5;
  private static final int LONGEST_LINE = 400;
  private static final int LONGEST_INSTRUCTIONS = 1_500;

  Map<String, String> labels(Root root, Urgency urgency) {
    Map<String, String> labels = labels(root, root.cluster().id(), urgency);
    labels.put("alertname", urgency == Urgency.CRITICAL ? "HcpClusterDown" : "HcpClusterFault");
    labels.put("finding", root.fingerprint());
    put(labels, "folder", root.cluster().folder());
    return labels;
  }

  /**
   * It is about the management cluster. Under the name of a cluster that it hits, a silence for
   * that one would hide all the others.
   */
  Map<String, String> labelsOfIncident(Root lead, Urgency urgency, Report report) {
    ClusterReport hit = lead.cluster();
    String management =
        report.clusters().stream()
            .filter(each -> each.clusterId().isLive() && !each.clusterId().isHosted())
            .filter(each -> Objects.equals(each.management(), hit.management()))
            .map(ClusterReport::id)
            .findFirst()
            .orElse(Objects.requireNonNullElse(hit.hub(), "several"));
    Map<String, String> labels = labels(lead, management, urgency);
    labels.put("alertname", "HcpIncident");
    put(labels, "incident", lead.shared());
    return labels;
  }

  static Map<String, String> labels(Unread hub, Urgency urgency) {
    Map<String, String> labels = new TreeMap<>();
    labels.put("alertname", "HcpHubUnreadable");
    labels.put("severity", urgency.kebab());
    put(labels, "hub", hub.hub());
    return labels;
  }

  private Map<String, String> labels(Root root, String target, Urgency urgency) {
    Map<String, String> labels = chosen.of(root.cluster());
    labels.put("severity", urgency.kebab());
    labels.put("rule", root.finding().rule());
    put(labels, "target_cluster", target);
    put(labels, "hub", root.cluster().hub());
    return labels;
  }

  Map<String, String> annotations(Root root) {
    ClusterReport cluster = root.cluster();
    String state = cluster.health().isBroken() ? " is " + cluster.health().kebab() : "";
    return annotations(
        root, cluster.id() + state + ": " + root.finding().message(), root.finding().remedy());
  }

  Map<String, String> annotationsOfIncident(Root lead, Collection<String> hit) {
    SharedCause cause = Objects.requireNonNull(lead.finding().shared());
    TreeSet<String> names = new TreeSet<>(hit);
    return annotations(
        lead,
        "%s, which hits %s: %s"
            .formatted(cause.message(), Words.count(names.size(), "cluster"), Words.list(names)),
        cause.remedy());
  }

  static Map<String, String> annotations(Unread hub) {
    return Map.of(
        "summary", prose("The hub " + hub.hub() + " cannot be read, so its clusters go unchecked"),
        "description", prose(hub.reason()));
  }

  private Map<String, String> annotations(Root root, String summary, @Nullable Remedy remedy) {
    Finding finding = root.finding();
    Stream<String> symptoms =
        root.cluster().symptomsOf(finding).stream().map(each -> "Causes: " + each.message());
    Map<String, String> said = new TreeMap<>();
    said.put("summary", prose(summary));
    said.put(
        "description",
        Stream.concat(finding.evidence().stream().limit(MOST_LINES), symptoms.limit(MOST_LINES))
            .map(AlertText::prose)
            .collect(Collectors.joining("\n")));
    said.put("runbook_url", runbook(finding));
    if (finding.since() != null) {
      said.put("since", finding.since().toString());
    }
    if (root.cluster().clusterId().isLive()) {
      said.put(
          "command", inert(Shell.join(List.of("hcp-reconciler", "explain", root.cluster().id()))));
    }
    if (remedy != null) {
      said.put("remedy", prose(remedy.summary()));
      said.put("risk", prose(Objects.requireNonNullElse(remedy.risk(), "")));
      said.put("instructions", instructions(remedy.instructions()));
      if (remedy.command() != null) {
        said.put("command", inert(remedy.command()));
      }
    }
    said.values().removeIf(String::isEmpty);
    return said;
  }

  /** A team's check has no page of its own. */
  private String runbook(Finding finding) {
    String page = finding.rule().startsWith("custom/") ? "" : finding.rule() + ".md";
    return Optional.ofNullable(finding.fault())
        .flatMap(runbooks)
        .orElse(page.isEmpty() ? "" : rulePages.replaceFirst("/*$", "/") + page);
  }

  /** Whole ones only, since half a command may do something else. */
  private static String instructions(List<String> all) {
    StringBuilder text = new StringBuilder();
    for (String each : all) {
      if (text.length() + each.length() > LONGEST_INSTRUCTIONS) {
        return text + "The rest is in the report.";
      }
      text.append(inert(each)).append('\n');
    }
    return text.toString().strip();
  }

  private static String prose(String text) {
    return inert(SafeText.clip(text, LONGEST_LINE));
  }

  /**
   * Templates paste an annotation into chat as it is, where it could call people or hide a link.
   */
  private static String inert(String text) {
    return SafeText.withoutMentions(SafeText.oneLine(text))
        .replaceAll("<(?=[!#]|\\w+:)", "<\u200b");
  }

  private static void put(Map<String, String> labels, String name, @Nullable String value) {
    if (value != null) {
      labels.put(name, SafeText.oneLine(value));
    }
  }
}
