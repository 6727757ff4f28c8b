package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An etcd with too few members to serve, which takes the whole control plane down. */
final class EtcdQuorumLost implements ControlPlaneRule {
  static final String ID = "recovery/etcd-quorum-lost";

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(ID, "Too few etcd members are Ready for a quorum")
          .breaks(Part.API, Part.CONTROL_PLANE)
          .explains(Link.SAME_OBJECT, PodStuck.ID)
          .explains(Link.BLAMED, PodWaiting.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> judge(Cluster cluster, PodStates states) {
    return states.plane().named(Dependencies.ETCD).filter(states::hasLostQuorum).stream()
        .map(etcd -> problem(cluster, etcd));
  }

  private static Problem problem(Cluster cluster, Component etcd) {
    boolean holdsData =
        cluster.hostedCluster().map(HostedCluster::hasEverStarted).orElse(true)
            || etcd.replicas().stream().anyMatch(member -> member.pod().isRunning());
    List<String> instructions = new ArrayList<>();
    if (holdsData) {
      instructions.add(
          "Delete no etcd pod or volume: the members that are left may hold the only data.");
    }
    Map<Obstacle, Replica> obstacles = new EnumMap<>(Obstacle.class);
    etcd.notServing()
        .forEach(
            member -> obstacles.putIfAbsent(Obstacle.to(member).orElse(Obstacle.ETCD), member));
    obstacles.forEach(
        (obstacle, member) ->
            instructions.add(
                Crash.of(member)
                        .flatMap(crash -> crash.adviceFor(etcd))
                        .map(advice -> advice + " ")
                        .orElse(obstacle.isFault() ? obstacle.advice + " " : "")
                    + "Look at it: "
                    + obstacle.inspection(member)));
    int missing = etcd.missing();
    if (missing > 0) {
      instructions.add(
          "See why pods are not created: " + Kubectl.command("describe", etcd.subject()));
    }
    if (holdsData) {
      instructions.add(
          "If the members cannot come back, pause the HostedCluster and restore etcd from a snapshot or from a surviving member's data.");
    }
    String headline =
        "etcd has %s, with %s Ready where it needs %d"
            .formatted(
                holdsData ? "lost quorum" : "never started",
                etcd.share(etcd.serving().size()),
                etcd.needed());
    return Problem.error(
            RULE,
            etcd.subject(),
            Words.because(
                headline,
                etcd.notServing().stream()
                    .findFirst()
                    .map(member -> PodStuck.why(cluster, member))
                    .orElse("")))
        .evidence(ControlPlaneRule.evidence(cluster, etcd.notServing()))
        .evidence(missing > 0 ? List.of("Missing: " + etcd.share(missing)) : List.of())
        .otherwise(
            holdsData
                ? "Bring etcd's members back by hand: a restart can cost data"
                : "Remove what keeps etcd from starting",
            instructions);
  }
}
