package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.BackupPause;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A pause that has no end, and has lasted long enough to have been forgotten. */
final class Paused implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "health/paused",
              "A cluster or pool has been paused for a day, or in the way of an update")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.NODE_POOLS, Input.MACHINE_CONFIG_POOLS, Input.CLUSTER_VERSION)
          .inDeletion();

  private static final Duration FORGOTTEN = Duration.ofDays(1);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    Stream<Problem> ofHyperShift =
        pausedIn(cluster)
            .flatMap(
                object ->
                    object
                        .condition("ReconciliationActive")
                        .filter(Condition::isFalse)
                        .filter(active -> isForgotten(cluster, thresholds, object, active))
                        .map(active -> paused(cluster, object, active))
                        .stream());
    Stream<Problem> ofPools =
        cluster.ifSeen(Input.MACHINE_CONFIG_POOLS).stream()
            .filter(pool -> Json.isTrue(pool.json(), "/spec/paused"))
            .flatMap(
                pool ->
                    pool
                        .condition("Updated")
                        .filter(Condition::isFalse)
                        .filter(
                            updated ->
                                cluster.hasLasted(updated.since(), thresholds.installGrace()))
                        .map(updated -> held(pool, updated))
                        .stream());
    return Stream.concat(ofHyperShift, ofPools);
  }

  private static Stream<Resource> pausedIn(Cluster cluster) {
    return Stream.of(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .filter(object -> HostedCluster.isPaused(object, cluster.now()));
  }

  /** A cluster's pause reaches the machines of all its pools. */
  private static Stream<NodePool> poolsBehind(Cluster cluster, Resource object) {
    return Kind.NODE_POOL.is(object.ref())
        ? Stream.of(new NodePool(object))
        : cluster.nodePools().stream();
  }

  /** One with a date ends by itself, and matters only if something waits for it. */
  private static boolean isForgotten(
      Cluster cluster, Thresholds thresholds, Resource object, Condition active) {
    boolean awaited =
        object.isBeingDeleted()
            || cluster.history().unfinishedSince().isPresent()
            || poolsBehind(cluster, object).anyMatch(NodePool::isTroubled);
    return awaited
        ? cluster.hasLasted(active.since(), thresholds.installGrace())
        : Json.time(object.json(), HostedCluster.PAUSE).isEmpty()
            && cluster.hasLasted(active.since(), FORGOTTEN);
  }

  private static Problem paused(Cluster cluster, Resource object, Condition active) {
    String by = pausedBy(object);
    List<String> steps = new ArrayList<>();
    if (by.isEmpty()) {
      steps.add(
          Kubectl.command("patch", object)
              + " --type=merge -p '{\"spec\":{\"pausedUntil\":null}}'");
    } else {
      steps.add(
          "Check that no backup or restore of this cluster still runs: kubectl -n openshift-adp get backups.velero.io,restores.velero.io");
      pausedIn(cluster)
          .filter(each -> pausedBy(each).equals(by))
          .forEach(
              each ->
                  steps.add(
                      Kubectl.command("patch", each)
                          + " --type=merge -p '{\"metadata\":{\"annotations\":{\"%s\":null,\"%s\":null}},\"spec\":{\"pausedUntil\":null}}'"
                              .formatted(BackupPause.BY, BackupPause.AT)));
    }
    return Problem.warning(
            RULE,
            object,
            "%s %s has been paused%s since %s, so HyperShift carries out no change or repair"
                .formatted(
                    object.kind(),
                    object.name(),
                    by.isEmpty() ? "" : " for a backup by " + by,
                    active.since().orElseThrow()))
        .field(HostedCluster.PAUSE)
        .evidence("spec.pausedUntil is " + Json.text(object.json(), HostedCluster.PAUSE))
        .evidence(ignored(cluster, object))
        .since(active.since())
        .stops(true)
        .sameAs(by)
        .otherwise(
            by.isEmpty() ? "Ask who paused it, then resume it" : "Resume it once no backup runs",
            steps);
  }

  private static String pausedBy(Resource object) {
    return SafeText.brief(new BackupPause(object).by());
  }

  /** What will happen as soon as it is resumed. */
  private static List<String> ignored(Cluster cluster, Resource object) {
    List<String> waiting = new ArrayList<>();
    if (object.isBeingDeleted()) {
      waiting.add("Its deletion waits");
    }
    String asked = NodePool.releaseImage(object);
    String begun = Json.text(object.json(), "/status/version/desired/image");
    if (!begun.isEmpty() && !begun.equals(asked)) {
      waiting.add("The move to " + asked + " waits");
    }
    poolsBehind(cluster, object)
        .filter(pool -> pool.missingNodes() > 0 || pool.nodes().orElse(0) > pool.size().max())
        .forEach(
            pool ->
                waiting.add(
                    "Scaling waits: NodePool %s asks for %s, and has %d"
                        .formatted(
                            pool.name(),
                            Words.count(
                                pool.missingNodes() > 0 ? pool.size().min() : pool.size().max(),
                                "node"),
                            pool.nodes().orElse(0))));
    return waiting;
  }

  private static Problem held(Resource pool, Condition updated) {
    return Problem.warning(
            RULE,
            pool,
            "MachineConfigPool "
                + pool.name()
                + " is paused, so its nodes do not take their update")
        .evidence(updated.describe())
        .since(updated.since())
        .stops(true)
        .otherwise(
            "Ask who paused it, then resume it",
            Kubectl.command("patch", pool) + " --type=merge -p '{\"spec\":{\"paused\":false}}'");
  }
}
