package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;

/** A rule that needs nothing but a HostedCluster's {@code spec.services}. */
interface ServicesRule extends Rule {
  Stream<? extends Verdict> judge(HostedCluster hosted, Cluster cluster);

  static RuleDeclaration declare(String id, String summary) {
    return RuleDeclaration.hosted(id, summary).needs(Input.HOSTED_CLUSTER);
  }

  @Override
  default Stream<? extends Verdict> check(Cluster cluster, Thresholds thresholds) {
    return cluster.hostedCluster().stream()
        .<Verdict>flatMap(
            hosted ->
                hosted.listsServices()
                    ? judge(hosted, cluster).map(verdict -> tempered(verdict, hosted))
                    : withoutList(hosted));
  }

  /**
   * A cluster that has installed is better proof than the matrix, and must not be re-created over
   * it.
   */
  private Verdict tempered(Verdict verdict, HostedCluster hosted) {
    if (!(verdict instanceof Problem problem) || !ServicesChange.isProven(hosted)) {
      return verdict;
    }
    return Problem.warning(declaration(), problem.subject(), problem.message())
        .detail(problem.detail())
        .field(problem.field())
        .evidence("The cluster has installed all the same, so its operators take this")
        .otherwise("Leave this cluster as it is", ServicesChange.byHand(hosted));
  }

  /** An overlay's patch or a trimmed export has no list, and that is no fault of the cluster. */
  default Stream<Verdict> withoutList(HostedCluster hosted) {
    return Stream.of(new Verdict.Unsure("the HostedCluster has no spec.services"));
  }
}
