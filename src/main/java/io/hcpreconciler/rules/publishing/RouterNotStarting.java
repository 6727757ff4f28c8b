package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Routers that have a node, and do not become Ready there. */
final class RouterNotStarting implements Rule {
  private static final RuleDeclaration RULE =
      Ingress.declare("publishing/router-not-starting", "A router has a node, but cannot start")
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return Ingress.check(cluster, ingress -> judge(ingress, thresholds));
  }

  private static Optional<Problem> judge(Ingress ingress, Thresholds thresholds) {
    boolean lacksCertificate = RouterCertificate.missing(ingress, thresholds).isPresent();
    List<Pod> stuck =
        StartFailure.stuck(ingress.pods(), ingress.cluster(), thresholds).stream()
            .filter(pod -> pod.isRunning() || !lacksCertificate)
            .toList();
    return stuck.stream()
        .min(Comparator.comparing(pod -> failure(ingress, pod)))
        .map(pod -> problem(ingress, pod, stuck));
  }

  private static StartFailure failure(Ingress ingress, Pod pod) {
    return StartFailure.of(pod, ingress.warnings(pod.resource()));
  }

  private static Problem problem(Ingress ingress, Pod example, List<Pod> stuck) {
    StartFailure failure = failure(ingress, example);
    Problem.Builder problem =
        ingress
            .error(
                RULE,
                "%d of %s cannot start: %s"
                    .formatted(stuck.size(), ingress.routers(), failure.phrase))
            .evidence(StartFailure.evidence(example))
            .evidence(ingress.warnings(example.resource()).stream().limit(2).toList())
            .evidence(
                "Not Ready on "
                    + Words.list(stuck.stream().map(Pod::nodeName).distinct().sorted().toList())
                    + example.readySince().map(time -> " since " + time).orElse(""));
    if (failure == StartFailure.NOT_READY || failure == StartFailure.CRASH) {
      // A router is Ready only once it has listed the Routes.
      problem.follows(Part.API);
    }
    if (failure == StartFailure.SANDBOX || failure == StartFailure.NOT_CREATED) {
      ingress
          .operator("network")
          .filter(operator -> operator.is("Degraded") || operator.isNot("Available"))
          .ifPresent(operator -> problem.blames(operator).follows(Part.NODES));
    }
    return problem.otherwise(
        "Remove what keeps the routers from starting", failure.advice, failure.inspection(example));
  }
}
