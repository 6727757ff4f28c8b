package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simulation's answer in words, for every format. */
public record SimulationAnswer(Simulation simulation) {
  static String drain(Simulation.Safety safety) {
    return switch (safety) {
      case UNSAFE -> "Not safe to drain";
      case UNKNOWN -> "Not known";
      case SAFE -> "Safe to drain";
    };
  }

  /** "Draining host-1 is not safe." */
  String verdict() {
    Simulation.Scenario scenario = simulation.scenario();
    if (scenario.roll() != null) {
      return verdict(
          scenario.roll().isEmpty()
              ? "rolling every node"
              : "rolling the nodes with " + scenario.roll(),
          "In the order below, %s causes no outage and stalls no drain.");
    } else if (scenario.upgrade() != null) {
      return "%d of %s can go to %s."
          .formatted(
              simulation.clustersThat(Simulation.Upgrade.Outlook.GO).size(),
              Words.count(simulation.upgrades().size(), "cluster"),
              scenario.upgrade());
    } else if (!scenario.change().isEmpty()) {
      return verdict("this change", "Nothing that was checked stands in the way of %s.");
    } else if (scenario.closesNodes()) {
      return verdict(scenario.describe(), "%s causes no outage and stalls no drain.");
    }
    List<String> added = simulation.added().stream().map(Simulation.Addition::cluster).toList();
    return added.isEmpty() && simulation.verdict() == Simulation.Safety.SAFE
        ? "No cluster is new."
        : verdict(
            "adding " + Words.list(added.isEmpty() ? scenario.add() : added),
            "Nothing that was checked stands in the way of %s.");
  }

  /** The lines that a report ends with. */
  List<String> closing() {
    if (simulation.scenario().roll() != null) {
      return order();
    } else if (simulation.scenario().upgrade() != null) {
      return upgrades();
    }
    return simulation.scenario().closesNodes() ? nodes() : additions();
  }

  private String verdict(String change, String ifSafe) {
    return Words.capital(
        switch (simulation.verdict()) {
          case UNSAFE -> change + " is not safe.";
          case UNKNOWN -> "It is not known whether " + change + " is safe.";
          case SAFE -> ifSafe.formatted(change);
        });
  }

  private List<String> upgrades() {
    Stream<String> held =
        Stream.of(
                Map.entry(Simulation.Upgrade.Outlook.REFUSED, "Refused: "),
                Map.entry(Simulation.Upgrade.Outlook.STALLS, "Would stall: "),
                Map.entry(Simulation.Upgrade.Outlook.UNKNOWN, "Not known: "))
            .filter(each -> !simulation.clustersThat(each.getKey()).isEmpty())
            .map(
                each -> each.getValue() + Words.list(simulation.clustersThat(each.getKey())) + ".");
    return Stream.concat(
            held,
            Stream.of(
                simulation.canGo().isEmpty()
                    ? "No cluster can go today."
                    : "Can go today: " + simulation.canGo()))
        .toList();
  }

  private List<String> order() {
    if (simulation.order().isEmpty()) {
      return List.of("No order is known to work.");
    }
    return Stream.concat(
            Stream.of(
                simulation.verdict() == Simulation.Safety.SAFE
                    ? "Drain one node at a time, and go on only once what it names is Ready:"
                    : "Nothing was found against this order, as far as it could be judged:"),
            simulation.order().stream()
                .map(
                    turn ->
                        simulation.named(turn.node(), turn.hub())
                            + ", then wait for "
                            + Words.list(turn.waitFor())
                            + "."))
        .toList();
  }

  private List<String> nodes() {
    List<String> unknown = simulation.nodesThatAre(Simulation.Safety.UNKNOWN);
    List<String> safe = simulation.nodesThatAre(Simulation.Safety.SAFE);
    String last =
        safe.isEmpty()
            ? "No node is known to be safe to drain now."
            : "Safe to drain now, one at a time: " + String.join(", ", safe) + ".";
    return unknown.isEmpty()
        ? List.of(last)
        : List.of("Could not be judged: " + Words.list(unknown) + ".", last);
  }

  /** What is left of the room after an addition, and which manifests were not new. */
  private List<String> additions() {
    Stream<String> room =
        simulation.added().stream()
            .flatMap(
                each ->
                    Stream.ofNullable(each.moreWouldFit())
                        .map(
                            more ->
                                "%s more the size of %s would fit%s."
                                    .formatted(
                                        howMany(more), each.like(), limit(each.limitedBy()))))
            .distinct();
    return Stream.concat(
            simulation.existing().isEmpty()
                ? Stream.empty()
                : Stream.of(
                    (simulation.scenario().change().isEmpty()
                            ? "In the fleet already, and judged only by --change: "
                            : "Unchanged: ")
                        + Words.list(simulation.existing())
                        + "."),
            room)
        .toList();
  }

  private static String limit(@Nullable String resource) {
    if (resource == null) {
      return "";
    }
    String name =
        switch (resource) {
          case "cpu" -> "CPU";
          case "pods" -> "the nodes' allowance of pods";
          default -> resource;
        };
    return "; " + name + " runs out first";
  }

  private static String howMany(int more) {
    if (more == 0) {
      return "No";
    }
    return more < Simulation.MOST_COUNTED ? String.valueOf(more) : "At least " + more;
  }
}
