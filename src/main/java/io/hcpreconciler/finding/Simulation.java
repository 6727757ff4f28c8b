package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.KebabCase;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code simulate} was asked, and its answer for the management clusters as a whole, whichever
 * clusters and rules the report is narrowed to.
 *
 * @param first what to do before the change, most urgent first
 * @param nodes each judged alone, as things are now; none for an addition
 * @param existing the clusters among the manifests to add that the fleet has already, or among
 *     those of a change that it leaves as they are
 * @param upgrades one for each cluster whose release is to change
 * @param order the nodes of a roll, in an order that works
 */
public record Simulation(
    Scenario scenario,
    Safety verdict,
    List<String> first,
    List<NodeOutlook> nodes,
    List<Addition> added,
    List<String> existing,
    List<Upgrade> upgrades,
    List<Turn> order) {
  /** Nobody plans further ahead than this many clusters. */
  public static final int MOST_COUNTED = 1_000;

  /** An older report lacks the later fields. */
  public Simulation {
    added = Objects.requireNonNullElse(added, List.of());
    existing = Objects.requireNonNullElse(existing, List.of());
    upgrades = Objects.requireNonNullElse(upgrades, List.of());
    order = Objects.requireNonNullElse(order, List.of());
  }

  /** One that has nothing more to say, until it is given more. */
  public Simulation(Scenario scenario, Safety verdict, List<String> first) {
    this(scenario, verdict, first, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  public Simulation withNodes(List<NodeOutlook> outlooks) {
    return new Simulation(scenario, verdict, first, outlooks, added, existing, upgrades, order);
  }

  public Simulation withAdditions(List<Addition> newOnes, List<String> known) {
    return new Simulation(scenario, verdict, first, nodes, newOnes, known, upgrades, order);
  }

  public Simulation withUpgrades(List<Upgrade> outlooks) {
    return new Simulation(scenario, verdict, first, nodes, added, existing, outlooks, order);
  }

  public Simulation withOrder(List<Turn> turns) {
    return new Simulation(scenario, verdict, first, nodes, added, existing, upgrades, turns);
  }

  /**
   * Whether one cluster's control plane, and then its pools, would get to a release.
   *
   * @param from absent if only a digest names it
   * @param reason why it is not {@code go}
   * @param first what to do about that
   */
  public record Upgrade(
      String cluster,
      @Nullable String management,
      @Nullable String hub,
      @Nullable String from,
      String to,
      Outlook verdict,
      @Nullable String reason,
      @Nullable String first) {

    /** Worst first. */
    public enum Outlook implements KebabCase {
      /** HyperShift would not begin it. */
      REFUSED,
      STALLS,
      UNKNOWN,
      GO
    }
  }

  /**
   * One node of a roll.
   *
   * @param waitFor what must be back before the next node is drained
   */
  public record Turn(
      String node, @Nullable String management, @Nullable String hub, List<String> waitFor) {}

  /**
   * The room for one new cluster.
   *
   * @param like the cluster that its control plane is sized from
   * @param moreWouldFit how many more of its size fit after the new clusters; absent if not known
   * @param limitedBy the resource that runs out first; absent if none is what limits them
   */
  public record Addition(
      String cluster,
      @Nullable String like,
      @Nullable Integer moreWouldFit,
      @Nullable String limitedBy) {}

  /**
   * The changes, which happen together.
   *
   * @param add the paths of manifests, as is {@code change}
   * @param upgrade a version or a release image
   * @param roll a label selector of management nodes, or "" for all
   */
  public record Scenario(
      List<String> drain,
      List<String> loseNodes,
      List<String> loseZones,
      List<String> add,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> change,
      @Nullable String upgrade,
      @Nullable String roll) {
    public Scenario {
      add = Objects.requireNonNullElse(add, List.of());
      change = Objects.requireNonNullElse(change, List.of());
    }

    public Scenario(
        List<String> drain, List<String> loseNodes, List<String> loseZones, List<String> add) {
      this(drain, loseNodes, loseZones, add, List.of(), null, null);
    }

    public boolean closesNodes() {
      return !(drain.isEmpty() && loseNodes.isEmpty() && loseZones.isEmpty());
    }

    public boolean loses(String node, @Nullable String zone) {
      return loseNodes.contains(node) || (zone != null && loseZones.contains(zone));
    }

    public boolean touches(NodeOutlook node) {
      return drain.contains(node.name) || loses(node.name, node.zone);
    }

    /** Such as "draining a and losing zone b". */
    public String describe() {
      return Stream.of(
              Map.entry("draining ", drain),
              Map.entry("losing ", loseNodes),
              Map.entry("losing zone ", loseZones))
          .filter(each -> !each.getValue().isEmpty())
          .map(each -> each.getKey() + Words.list(each.getValue()))
          .collect(Collectors.joining(" and "));
    }
  }

  /** Worst first. */
  public enum Safety implements KebabCase {
    /** A cluster would have an outage, the drain would stall, or a new cluster has an error. */
    UNSAFE,
    /** None was found, but one could not be ruled out. */
    UNKNOWN,
    SAFE
  }

  /**
   * One management node.
   *
   * @param reason why draining it is not safe
   * @param takesDown the clusters that would have an outage if it were lost
   */
  public record NodeOutlook(
      String name,
      @Nullable String zone,
      @Nullable String management,
      @Nullable String hub,
      Safety drain,
      @Nullable String reason,
      List<String> takesDown) {}

  /** Nodes without a zone are under "". */
  public Map<String, List<NodeOutlook>> nodesByZone() {
    return nodes.stream()
        .collect(
            Collectors.groupingBy(
                node -> Objects.requireNonNullElse(node.zone, ""),
                TreeMap::new,
                Collectors.toList()));
  }

  public List<String> nodesThatAre(Safety safety) {
    return nodes.stream()
        .filter(node -> node.drain == safety)
        .map(node -> named(node.name, node.hub))
        .toList();
  }

  /** A node's or a cluster's name, with its hub if the answer is about several. */
  public String named(String name, @Nullable String hub) {
    boolean hasOthers =
        nodes.stream().anyMatch(each -> !Objects.equals(each.hub, hub))
            || order.stream().anyMatch(each -> !Objects.equals(each.hub, hub))
            || upgrades.stream().anyMatch(each -> !Objects.equals(each.hub, hub));
    return hasOthers ? new ClusterRef(name, hub).display() : name;
  }

  /** The clusters whose upgrade has this outlook. */
  public List<String> clustersThat(Upgrade.Outlook outlook) {
    return upgrades.stream()
        .filter(each -> each.verdict == outlook)
        .map(each -> named(each.cluster, each.hub))
        .distinct()
        .toList();
  }

  /**
   * As {@code --cluster} takes them. Namesakes that no hub's name tells apart must all be able to
   * go.
   */
  public String canGo() {
    Set<String> held =
        upgrades.stream()
            .filter(each -> each.verdict != Upgrade.Outlook.GO)
            .map(each -> named(each.cluster, each.hub))
            .collect(Collectors.toSet());
    return clustersThat(Upgrade.Outlook.GO).stream()
        .filter(name -> !held.contains(name))
        .collect(Collectors.joining(","));
  }
}
