package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers a simulation's verdict: what must be done first, and what could not be ruled out. */
final class Gating {
  /** Each step, with the clusters that need it. */
  private final Map<String, Set<String>> steps = new LinkedHashMap<>();

  private final List<String> doubts = new ArrayList<>();

  /** {@code unread} is what could not be used at all, and may hold anything. */
  Gating(List<Unread> unread) {
    unread.forEach(each -> doubts.add(each.display()));
  }

  void add(ClusterReport report, Optional<String> doubt) {
    report.open().stream()
        .filter(each -> each.severity() == Severity.ERROR)
        .flatMap(each -> Stream.ofNullable(report.rootOf(each).remedy()))
        .forEach(
            remedy ->
                steps.computeIfAbsent(remedy.summary(), any -> new TreeSet<>()).add(report.id()));
    doubt.ifPresent(why -> doubts.add(report.id() + ": " + why));
  }

  Simulation of(Simulation.Scenario scenario) {
    Simulation.Safety verdict =
        !steps.isEmpty()
            ? Simulation.Safety.UNSAFE
            : doubts.isEmpty() ? Simulation.Safety.SAFE : Simulation.Safety.UNKNOWN;
    return new Simulation(scenario, verdict, Simulator.first(steps, doubts.stream()));
  }
}
