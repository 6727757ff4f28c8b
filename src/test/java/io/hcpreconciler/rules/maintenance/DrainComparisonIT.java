package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.RealDrains.BLOCKED;
import static io.hcpreconciler.rules.maintenance.RealDrains.OUTAGE;
import static io.hcpreconciler.rules.maintenance.RealDrains.count;
import static io.hcpreconciler.rules.maintenance.RealDrains.node;
import static io.hcpreconciler.rules.maintenance.RealDrains.outages;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.rules.maintenance.RealDrains.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Predicts, then cordons and evicts under the real scheduler and disruption controller. See
 * docs/testing.md for the long run.
 */
@RealCluster
class DrainComparisonIT {
  private static final int FLEETS = Integer.getInteger("drain.fleets", 4);
  private static final long FIRST_SEED = Long.getLong("drain.seed", 1);
  private static final int BATCH = 10;
  private static final String NO_ROOM = "maintenance/no-room";

  private final ControlPlane plane = Planes.management();
  private final RealDrains drains = new RealDrains(plane);

  @AfterEach
  void clear() {
    plane.reset();
  }

  @Test
  void noOutageStalledDrainOrPendingPodIsMissed() {
    Set<Event> predicted = new HashSet<>();
    Set<Event> real = new HashSet<>();
    for (int done = 0; done < FLEETS; done += BATCH) {
      List<RandomFleet> batch =
          LongStream.range(done, Math.min(FLEETS, done + BATCH))
              .mapToObj(i -> new RandomFleet(FIRST_SEED + i))
              .toList();
      build(batch);
      predicted.addAll(predict(batch));
      real.addAll(carryOut(batch));
      for (String rule : List.of(OUTAGE, BLOCKED, NO_ROOM)) {
        System.out.printf(
            "%d fleets, %s: %d real, missed %s, %d predicted in vain%n",
            done + batch.size(),
            rule,
            of(rule, real, Set.of()).size(),
            of(rule, real, predicted),
            of(rule, predicted, real).size());
      }
    }

    assertThat(real).isNotEmpty().isSubsetOf(predicted);
    // Raising every alarm would miss nothing either. Only the order of evictions may excuse one.
    assertThat(of(OUTAGE, predicted, real)).isEmpty();
    assertThat(of(BLOCKED, predicted, real)).hasSizeLessThanOrEqualTo(1 + FLEETS / 5);
  }

  private static List<String> of(String rule, Set<Event> events, Set<Event> except) {
    return events.stream()
        .filter(each -> each.rule().equals(rule) && !except.contains(each))
        .map(Event::cluster)
        .toList();
  }

  private void build(List<RandomFleet> batch) {
    clear();
    plane.namespaces("clusters");
    for (RandomFleet fleet : batch) {
      fleet.clusters.forEach(name -> plane.namespaces("clusters-" + name));
      fleet.objects.forEach(plane::create);
    }
    List<ObjectNode> pods = drains.settle();
    for (RandomFleet fleet : batch) {
      pods.stream()
          .filter(pod -> node(pod).startsWith(fleet.id + "-") && fleet.random.nextInt(12) == 0)
          .forEach(drains::crash);
    }
    drains.settle();
  }

  private Set<Event> predict(List<RandomFleet> batch) {
    List<String> arguments = new ArrayList<>(List.of("simulate", "-o", "json", "--fail-on=none"));
    batch.forEach(fleet -> fleet.drained.forEach(node -> arguments.add("--drain=" + node)));
    batch.forEach(fleet -> fleet.lost.forEach(node -> arguments.add("--lose-node=" + node)));
    long mark = plane.auditMark();
    JsonNode report =
        InProcess.against(plane.kubeconfig())
            .run(arguments.toArray(String[]::new))
            .expectExit(0)
            .json();
    assertThat(plane.audit(mark)).isNotEmpty().noneMatch(AuditEntry::persisted);
    Set<Event> events = new HashSet<>();
    for (JsonNode cluster : report.path("clusters")) {
      assertThat(cluster.path("unchecked")).isEmpty();
      cluster
          .path("findings")
          .forEach(
              each ->
                  events.add(
                      new Event(
                          each.path("rule").asString(),
                          cluster.path("id").asString().replace('/', '-'))));
    }
    return events;
  }

  /**
   * In each round no replacement starts until every eviction has been tried, as in a quick drain.
   */
  private Set<Event> carryOut(List<RandomFleet> batch) {
    Set<String> drained =
        batch.stream().flatMap(fleet -> fleet.drained.stream()).collect(Collectors.toSet());
    Set<String> lost =
        batch.stream().flatMap(fleet -> fleet.lost.stream()).collect(Collectors.toSet());
    List<ObjectNode> before = plane.list(Kind.POD, "");
    Stream.concat(drained.stream(), lost.stream())
        .forEach(
            node -> plane.patch(plane.get(Kind.NODE, "", node), "spec: {unschedulable: true}"));
    // No node controller runs here, so its first step is taken by hand.
    before.stream().filter(pod -> lost.contains(node(pod))).forEach(drains::crash);
    Set<Event> events = new HashSet<>();
    Random order = batch.get(0).random;
    // The scheduler tries a refused pod again only after a back-off.
    Instant quietAt = Instant.now();
    List<ObjectNode> pods;
    boolean evicted;
    Instant began;
    do {
      began = Instant.now();
      pods = drains.settle();
      Collections.shuffle(pods, order);
      plane.pauseStandIns();
      evicted =
          pods.stream()
                  .filter(pod -> drained.contains(node(pod)))
                  .filter(drains::evict)
                  .toList()
                  .size()
              > 0;
      events.addAll(outages(before, plane.list(Kind.POD, "")));
      plane.resumeStandIns();
      if (evicted) {
        drains.settle();
        quietAt = Instant.now().plusSeconds(3);
      }
    } while (evicted || began.isBefore(quietAt));
    pods.stream()
        .filter(pod -> drained.contains(node(pod)))
        .forEach(pod -> events.add(new Event(BLOCKED, Manifests.namespace(pod))));
    Map<String, Long> waited = count(before, Manifests::isUnschedulable);
    count(pods, Manifests::isUnschedulable)
        .forEach(
            (workload, waiting) -> {
              if (waiting > waited.getOrDefault(workload, 0L)) {
                events.add(new Event(NO_ROOM, workload.substring(0, workload.indexOf('/'))));
              }
            });
    return events;
  }
}
