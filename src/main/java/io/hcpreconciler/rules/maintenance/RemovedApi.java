package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An API that the guest's clients still call, and that the next release no longer serves. */
record RemovedApi(Release target) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/removed-api", "An upgrade would remove an API that is still in use")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.API_REQUEST_COUNTS);

  /** These call every API that is served, and OpenShift's guide to upgrades says to ignore them. */
  private static final Set<String> CALL_EVERYTHING =
      Set.of(
          "system:serviceaccount:kube-system:generic-garbage-collector",
          "system:serviceaccount:kube-system:namespace-controller",
          "system:kube-controller-manager",
          "system:cluster-policy-controller");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    if (!target.isMinorUpgradeOf(hosted)) {
      return Stream.empty();
    }
    int now = Release.runBy(hosted).orElseThrow().kubernetesMinor();
    return Stream.concat(
        cluster.reading(Input.API_REQUEST_COUNTS).whyUnseen().map(Verdict.Unsure::new).stream(),
        cluster.ifSeen(Input.API_REQUEST_COUNTS).stream()
            .filter(
                count ->
                    Version.of(Json.text(count.json(), "/status/removedInRelease"))
                        .filter(
                            gone ->
                                gone.minor() > now
                                    && gone.minor() <= target.version().kubernetesMinor())
                        .isPresent())
            .flatMap(count -> problem(count).stream()));
  }

  private Optional<Problem> problem(Resource count) {
    Map<String, Long> callers = new TreeMap<>();
    Json.list(count.json(), "/status/last24h").stream()
        .flatMap(hour -> Json.list(hour, "/byNode").stream())
        .flatMap(node -> Json.list(node, "/byUser").stream())
        .forEach(
            user ->
                callers.merge(
                    Json.text(user, "/username"), user.path("requestCount").asLong(0), Long::sum));
    // Only the busiest callers are listed, so the total decides.
    long requests =
        count.json().at("/status/requestCount").asLong(0)
            - CALL_EVERYTHING.stream().mapToLong(each -> callers.getOrDefault(each, 0L)).sum();
    callers.keySet().removeAll(CALL_EVERYTHING);
    return requests <= 0
        ? Optional.empty()
        : Optional.of(
            Problem.error(
                    RULE,
                    count,
                    "%s no longer serves %s, which had %s in the last day"
                        .formatted(
                            target.version().minorRelease(),
                            count.name(),
                            Words.count(requests, "request")))
                .evidence(
                    callers.isEmpty()
                        ? List.of()
                        : List.of("Called by " + Words.list(callers.keySet())))
                .otherwise(
                    "Move the callers of " + count.name() + " to its successor",
                    "In the guest, see who calls it: "
                        + Kubectl.command("get", count)
                        + " -o yaml"));
  }
}
