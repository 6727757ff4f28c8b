package io.hcpreconciler.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds the model against the real kube-scheduler. See docs/testing.md for the long run. */
@RealCluster
class SchedulerComparisonIT {
  private static final int CLUSTERS = Integer.getInteger("scheduler.clusters", 30);
  private static final long FIRST_SEED = Long.getLong("scheduler.seed", 1);
  private static final int BATCH = 50;

  private final ControlPlane plane = Planes.standalone();

  /** A running scheduler can miss some of this many deletions, and go on using the lost nodes. */
  @AfterEach
  void clear() {
    plane.stopControllers();
    plane.reset();
  }

  @Test
  void theRealSchedulerPlacesAsManyReplicasAsTheModelSays() {
    Map<String, Integer> tally = new TreeMap<>();
    List<String> disagreements = new ArrayList<>();
    for (int done = 0; done < CLUSTERS; done += BATCH) {
      List<RandomCluster> batch =
          LongStream.range(done, Math.min(CLUSTERS, done + BATCH))
              .mapToObj(i -> new RandomCluster(FIRST_SEED + i))
              .toList();
      Map<String, Placement> predictions =
          batch.stream().collect(Collectors.toMap(cluster -> cluster.id, RandomCluster::predict));
      Map<String, Long> placed = schedule(batch, predictions);
      predictions.forEach(
          (id, model) -> {
            long real = placed.getOrDefault(id, 0L);
            if (!model.unknown().isEmpty() || real < model.fewest() || real > model.most()) {
              disagreements.add(
                  "%s: %d placed, but the model says %d to %d %s"
                      .formatted(id, real, model.fewest(), model.most(), model.unknown()));
            }
            tally.merge(
                model.fits() ? "fit" : model.fallsShort() ? "fall short" : "depend on order",
                1,
                Integer::sum);
          });
    }
    System.out.println(
        CLUSTERS + " clusters: " + tally + ", " + disagreements.size() + " disagreements");

    assertThat(disagreements).isEmpty();
    // A model that always doubted would never disagree.
    assertThat(tally.getOrDefault("depend on order", 0)).isLessThanOrEqualTo(CLUSTERS / 5);
  }

  /** How many replicas of each cluster the scheduler binds. */
  private Map<String, Long> schedule(
      List<RandomCluster> batch, Map<String, Placement> predictions) {
    clear();
    plane.pauseStandIns();
    plane.namespaces(RandomCluster.NAMESPACES.toArray(String[]::new));
    batch.forEach(cluster -> cluster.nodes.forEach(plane::create));
    batch.forEach(cluster -> cluster.residents.forEach(plane::create));
    awaitSchedulerCache();
    batch.forEach(cluster -> cluster.replicas.forEach(plane::create));
    Wait.until(
        "every replica has been tried",
        () -> replicas().stream().allMatch(pod -> isBound(pod) || Manifests.isUnschedulable(pod)));
    if (!settlesWithin(Duration.ofSeconds(20), predictions)) {
      // The scheduler can miss that a victim has gone, and leave the pod waiting for minutes.
      // A new one tries every pending pod at once.
      plane.stopControllers();
      plane.start();
      settlesWithin(Duration.ofMinutes(2), predictions);
    }
    return placed();
  }

  /** A pod that preempts, or was refused meanwhile, is tried again after a back-off. */
  private boolean settlesWithin(Duration limit, Map<String, Placement> predictions) {
    try {
      await().atMost(limit).until(() -> isSettled(predictions));
      return true;
    } catch (ConditionTimeoutException e) {
      return false;
    }
  }

  /**
   * Watches keep their order, so a pod that needs the last node and the last resident proves it.
   */
  private void awaitSchedulerCache() {
    plane.create(OpenShift.worker("last"));
    String containers = "containers: [{name: main, image: registry.example.com/app}]";
    plane.create(
        Manifests.object(
            Kind.POD,
            "other",
            "anchor",
            "{metadata: {labels: {app: anchor}}, spec: {nodeName: last, %s}}"
                .formatted(containers)));
    plane.create(
        Manifests.object(
            Kind.POD,
            "other",
            "probe",
            """
            spec:
              %s
              affinity:
                podAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                  - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: anchor}}}
            """
                .formatted(containers)));
    Wait.until(
        "the scheduler has seen every node and resident",
        () -> isBound(plane.get(Kind.POD, "other", "probe")));
  }

  private Map<String, Long> placed() {
    return replicas().stream()
        .filter(SchedulerComparisonIT::isBound)
        .collect(
            Collectors.groupingBy(
                pod -> Manifests.label(pod, RandomCluster.SEED_LABEL), Collectors.counting()));
  }

  private List<ObjectNode> replicas() {
    return plane.list(Kind.POD, "shop", RandomCluster.SEED_LABEL);
  }

  private boolean isSettled(Map<String, Placement> predictions) {
    Map<String, Long> placed = placed();
    return replicas().stream().noneMatch(SchedulerComparisonIT::isWaitingForVictims)
        && predictions.entrySet().stream()
            .allMatch(
                model -> placed.getOrDefault(model.getKey(), 0L) >= model.getValue().fewest());
  }

  private static boolean isWaitingForVictims(JsonNode pod) {
    return !isBound(pod) && pod.path("status").has("nominatedNodeName");
  }

  private static boolean isBound(JsonNode pod) {
    return pod.path("spec").has("nodeName");
  }
}
