package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A move between releases that HyperShift does not begin, as its support/supportedversion has it.
 */
record ReleaseRefused(Move move) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/release-refused", "HyperShift would refuse the move to a release")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.NODE_POOLS);

  /** A release image's suffixes, and what a NodePool calls them. */
  private static final Map<String, String> ARCHITECTURES =
      Map.of("-x86_64", "amd64", "-aarch64", "arm64", "-ppc64le", "ppc64le", "-s390x", "s390x");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    Optional<Verdict> own = move.ofCluster().flatMap(target -> ofCluster(hosted, target));
    return Stream.concat(
        own.stream(),
        cluster.nodePools().stream()
            .filter(any -> own.filter(Problem.class::isInstance).isEmpty())
            .flatMap(
                pool ->
                    move
                        .of(pool)
                        .flatMap(
                            target ->
                                downgrade(pool, hosted, target)
                                    .or(() -> architecture(pool, target)))
                        .stream()));
  }

  private static Optional<Verdict> downgrade(NodePool pool, HostedCluster hosted, Release target) {
    return Version.of(pool.version())
        .filter(now -> target.version().minorsAhead(now) < 0 && !Release.isUnchecked(hosted))
        .map(
            now ->
                Problem.error(
                        RULE,
                        pool.resource(),
                        "%s is a y-stream downgrade of NodePool %s from %s"
                            .formatted(target.version(), pool.name(), now))
                    .field(NodePool.RELEASE)
                    .otherwise(
                        "Choose a release of " + now.minorRelease() + " or later",
                        "Only a new NodePool can have an earlier minor release."));
  }

  private static Optional<Verdict> ofCluster(HostedCluster hosted, Release target) {
    Optional<Version> now = Release.runBy(hosted);
    if (now.isEmpty()) {
      return Optional.of(new Verdict.Unsure("only a digest names the release that it runs"));
    }
    int minors = target.version().minorsAhead(now.get());
    if (minors < 0 && !Release.isUnchecked(hosted)) {
      return Optional.of(
          Problem.error(
                  RULE,
                  hosted.resource(),
                  "%s is a y-stream downgrade from %s".formatted(target.version(), now.get()))
              .field(NodePool.RELEASE)
              .otherwise(
                  "Choose a release of " + now.get().minorRelease() + " or later",
                  "A cluster never goes back to an earlier minor release."));
    } else if (minors > 0
        && !Release.isUnchecked(hosted)
        && Json.text(hosted.resource().json(), "/spec/networking/networkType")
            .equals("OpenShiftSDN")) {
      return Optional.of(
          Problem.error(
                  RULE,
                  hosted.resource(),
                  "A cluster on OpenShiftSDN cannot move to a later minor release")
              .field(NodePool.RELEASE)
              .otherwise(
                  "Move its workloads to a new cluster on OVNKubernetes",
                  "Releases of " + now.get().minorRelease() + " are still allowed."));
    }
    return minors > 1 || minors < 0
        ? Optional.of(
            new Verdict.Unsure(
                "%s to %s is not a supported step, although HyperShift may begin it; go up one minor release at a time"
                    .formatted(now.get(), target.version())))
        : Optional.empty();
  }

  private static Optional<Verdict> architecture(NodePool pool, Release target) {
    String own = Json.text(pool.resource().json(), "/spec/arch");
    return ARCHITECTURES.entrySet().stream()
        .filter(
            each ->
                target.image().endsWith(each.getKey())
                    && !own.isEmpty()
                    && !own.equals(each.getValue()))
        .findFirst()
        .map(
            each ->
                Problem.error(
                        RULE,
                        pool.resource(),
                        "NodePool %s is %s, and the release is only for %s"
                            .formatted(pool.name(), own, each.getValue()))
                    .field(NodePool.RELEASE)
                    .otherwise(
                        "Choose the release's -multi image",
                        "The pool would stop with ValidArchPlatform=False."));
  }
}
