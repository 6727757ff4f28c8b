package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.RealDrains.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Policy;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.rules.maintenance.RealRoll.Strategy;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.source.live.LiveSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Predicts a roll of management nodes, or of a guest's workers, and then carries it out. See
 * docs/testing.md for the long run.
 */
@RealCluster
class RollComparisonIT {
  private static final int FLEETS = Integer.getInteger("roll.fleets", 3);
  private static final long FIRST_SEED = Long.getLong("roll.seed", 3);
  private static final int BATCH = 10;
  private static final Strategy ONE_BY_ONE = new Strategy(false, 0, 1);
  private static final List<Strategy> STRATEGIES =
      List.of(
          ONE_BY_ONE,
          new Strategy(true, 1, 0),
          new Strategy(true, 0, 1),
          new Strategy(false, 0, 2),
          new Strategy(true, 2, 0),
          new Strategy(true, 1, 1),
          new Strategy(true, 0, 2));

  /** The fleets by what was predicted and what happened. */
  private final Map<String, List<String>> outcomes = new TreeMap<>();

  @AfterEach
  void clear() {
    Planes.reset();
  }

  @Test
  void thePrintedOrderStallsNowhereAndTakesNothingDown() {
    inBatches(this::rollManagement);

    assertThat(outcomes).containsKey("safe, passed").doesNotContainKey("safe, failed");
  }

  @Test
  void noStallOfAGuestsWorkersIsMissed() {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    inBatches(this::rollGuests);

    assertThat(outcomes)
        .containsKey("safe, passed")
        .doesNotContainKeys("safe, failed", "another budget, failed");
  }

  private void inBatches(Consumer<List<RandomFleet>> compare) {
    for (int done = 0; done < FLEETS; done += BATCH) {
      clear();
      compare.accept(
          LongStream.range(done, Math.min(FLEETS, done + BATCH))
              .mapToObj(i -> new RandomFleet(FIRST_SEED + i, true))
              .toList());
      outcomes.forEach(
          (what, fleets) -> System.out.printf("%s: %d %s%n", what, fleets.size(), fleets));
    }
  }

  private void note(RandomFleet fleet, String predicted, boolean failed) {
    outcomes
        .computeIfAbsent(predicted + (failed ? ", failed" : ", passed"), any -> new ArrayList<>())
        .add(fleet.id);
  }

  /** Returns the nodes on which a pod was made to crash. */
  private static List<String> build(ControlPlane plane, List<RandomFleet> batch) {
    plane.namespaces("clusters");
    for (RandomFleet fleet : batch) {
      fleet.clusters.forEach(name -> plane.namespaces("clusters-" + name));
      fleet.objects.forEach(plane::create);
    }
    RealDrains drains = new RealDrains(plane);
    List<ObjectNode> pods = drains.settle();
    List<ObjectNode> crashed =
        batch.stream()
            .flatMap(
                fleet ->
                    pods.stream()
                        .filter(
                            pod ->
                                fleet.nodes.contains(node(pod)) && fleet.random.nextInt(40) == 0))
            .toList();
    crashed.forEach(drains::crash);
    drains.settle();
    return crashed.stream().map(RealDrains::node).toList();
  }

  private void rollManagement(List<RandomFleet> batch) {
    ControlPlane plane = Planes.management();
    List<String> ailing = build(plane, batch);
    List<String> verdicts = new ArrayList<>();
    List<RealRoll> rolls = new ArrayList<>();
    for (RandomFleet fleet : batch) {
      JsonNode answer =
          InProcess.against(plane.kubeconfig())
              .run("simulate", "-o", "json", "--fail-on=none", "--roll", "fleet=" + fleet.id)
              .expectExit(0)
              .json()
              .path("simulation");
      List<String> order =
          answer.path("order").isEmpty()
              ? fleet.nodes.stream()
                  .sorted(Comparator.comparing(node -> !ailing.contains(node)))
                  .toList()
              : answer
                  .path("order")
                  .valueStream()
                  .map(turn -> turn.path("node").asString())
                  .toList();
      assertThat(order).containsExactlyInAnyOrderElementsOf(fleet.nodes);
      verdicts.add(answer.path("verdict").asString());
      rolls.add(new RealRoll(plane, fleet, order, ONE_BY_ONE));
    }
    List<String> down =
        RealRoll.runAll(plane, rolls).stream().map(RealDrains.Event::cluster).toList();
    for (int i = 0; i < batch.size(); i++) {
      note(
          batch.get(i),
          verdicts.get(i),
          !rolls.get(i).stalled.isEmpty()
              || batch.get(i).clusters.stream()
                  .anyMatch(name -> down.contains("clusters-" + name)));
    }
  }

  /** Each fleet is a pool of one guest, and its clusters are that guest's applications. */
  private void rollGuests(List<RandomFleet> batch) {
    ControlPlane guest = Planes.guest();
    Hosted hosted = new Hosted("clusters", "shop").guest(guest).install();
    for (RandomFleet fleet : batch) {
      fleet.objects.removeIf(each -> Kind.of(each).equals(Kind.HOSTED_CLUSTER));
      JsonNode label =
          Manifests.parse(
              "metadata: {labels: {hypershift.openshift.io/nodePool: %s}}".formatted(fleet.id));
      fleet.objects.subList(0, fleet.nodes.size()).forEach(node -> Manifests.merge(node, label));
      Planes.management()
          .create(
              Manifests.merge(
                  RandomFleet.nodePool(hosted.name(), strategyOf(fleet).yaml()),
                  Manifests.parse("metadata: {name: %s}".formatted(fleet.id))));
    }
    build(guest, batch);
    Cluster cluster = snapshot(hosted);
    List<RealRoll> rolls = new ArrayList<>();
    for (RandomFleet fleet : batch) {
      List<String> order = new ArrayList<>(fleet.nodes);
      Collections.shuffle(order, fleet.random);
      rolls.add(new RealRoll(guest, fleet, order, strategyOf(fleet)));
    }
    RealRoll.runAll(guest, rolls);
    for (int i = 0; i < batch.size(); i++) {
      RandomFleet fleet = batch.get(i);
      List<Verdict> verdicts =
          new WorkerDrains(pool -> pool.name().equals(fleet.id))
              .check(cluster, Thresholds.DEFAULT)
              .toList();
      List<String> budgets =
          verdicts.stream()
              .filter(Problem.class::isInstance)
              .map(each -> ((Problem) each).subject())
              .map(budget -> budget.namespace() + "/" + budget.name())
              .toList();
      RealRoll roll = rolls.get(i);
      boolean named = roll.stalled.isEmpty() || !Collections.disjoint(budgets, roll.stalled);
      String predicted;
      if (!budgets.isEmpty() && named) {
        predicted = "stalls";
      } else if (verdicts.size() > budgets.size()) {
        predicted = "unknown";
      } else {
        predicted = budgets.isEmpty() ? "safe" : "another budget";
      }
      note(fleet, predicted, !roll.stalled.isEmpty());
    }
  }

  private static Strategy strategyOf(RandomFleet fleet) {
    return STRATEGIES.get(
        Math.floorMod(Long.parseLong(fleet.id.substring(1)) - 1, STRATEGIES.size()));
  }

  private static Cluster snapshot(Hosted hosted) {
    Duration timeout = Duration.ofMinutes(1);
    LiveSettings settings =
        new LiveSettings(
            Planes.management().kubeconfig(),
            List.of(),
            List.of(),
            "",
            LiveSettings.Guests.AUTO,
            timeout,
            timeout,
            timeout,
            1,
            150,
            new WorkerDrains(pool -> true).declaration().inputs(),
            true);
    try (LiveSource source =
        new LiveSource(
            settings,
            Thresholds.DEFAULT,
            Catalog.rulebook(Policy.DEFAULT).logChoice(),
            Map.of(),
            Clock.systemUTC(),
            note -> {})) {
      return source.load(
          source.inventory().outlines().stream()
              .map(Cluster::id)
              .filter(id -> id.name().equals(hosted.id()))
              .findFirst()
              .orElseThrow());
    }
  }
}
