package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.NodeFit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A node on the HTML page, or several that are alike. */
record NodeBox(String names, NodeFit.State state, String reason) {
  /** With more nodes than this, those that are alike share a box. */
  private static final int BOXES = 12;

  private static final int NAMES = 3;

  /** The zone is "" for nodes that have none. */
  static Map<String, List<NodeBox>> byZone(List<NodeFit> nodes) {
    Function<NodeFit, String> likeness =
        fit -> nodes.size() > BOXES ? fit.state() + fit.reason() : fit.node();
    Map<String, List<NodeBox>> zones = new LinkedHashMap<>();
    group(nodes, fit -> Objects.requireNonNullElse(fit.zone(), ""))
        .forEach(
            (zone, fits) ->
                zones.put(zone, group(fits, likeness).values().stream().map(NodeBox::of).toList()));
    return zones;
  }

  /** The evidence that the boxes do not already show. */
  static List<String> otherEvidence(Finding finding) {
    return finding.evidence().stream()
        .filter(line -> finding.nodes().stream().noneMatch(fit -> shows(fit, line)))
        .toList();
  }

  String verdict() {
    return switch (state) {
      case TAKEN -> "● takes a replica";
      case FREE -> "○ could take one";
      case REFUSED -> "✕ cannot take one";
    };
  }

  private static NodeBox of(List<NodeFit> alike) {
    String names = alike.stream().limit(NAMES).map(NodeFit::node).collect(Collectors.joining(", "));
    String more = alike.size() > NAMES ? " and " + (alike.size() - NAMES) + " more" : "";
    return new NodeBox(names + more, alike.get(0).state(), alike.get(0).reason());
  }

  private static boolean shows(NodeFit fit, String evidence) {
    return evidence.startsWith(fit.node())
        && evidence.substring(fit.node().length()).matches(":?\\s+" + Pattern.quote(fit.reason()));
  }

  private static Map<String, List<NodeFit>> group(
      List<NodeFit> fits, Function<NodeFit, String> key) {
    return fits.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }
}
