package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An etcd with too few members to serve, which takes the whole control plane down. */
final class EtcdQuorumLost implements ControlPlaneRule {
  static final String ID = "recovery/etcd-quorum-lost";

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(ID, "Too few etcd members are Ready for a quorum")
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
    List<String> instructions = new ArrayList<>();
    instructions.add(
        "Delete no etcd pod or volume: the members that are left may hold the only data.");
    for (Replica member : etcd.notServing()) {
      Obstacle obstacle = Obstacle.to(member).orElse(Obstacle.ETCD);
      instructions.add(
          (obstacle.isFault() ? obstacle.advice + " " : "")
              + "Look at it: "
              + obstacle.inspection(member));
    }
    int missing = etcd.missing();
    if (missing > 0) {
      instructions.add(
          "See why pods are not created: " + Kubectl.command("describe", etcd.subject()));
    }
    instructions.add(
        "If the members cannot come back, pause the HostedCluster and restore etcd from a snapshot"
            + " or from a surviving member's data.");
    return Problem.error(
            RULE,
            etcd.subject(),
            "etcd has lost quorum, with %s Ready where it needs %d"
                .formatted(etcd.share(etcd.serving().size()), etcd.needed()))
        .evidence(ControlPlaneRule.evidence(cluster, etcd.notServing()))
        .evidence(missing > 0 ? List.of("Missing: " + etcd.share(missing)) : List.of())
        .otherwise("Bring etcd's members back by hand: a restart can cost data", instructions);
  }
}
