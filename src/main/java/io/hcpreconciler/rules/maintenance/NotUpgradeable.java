package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The guest's own objection to an upgrade, as HyperShift's HostedCluster controller weighs it. */
record NotUpgradeable(Release target) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/not-upgradeable",
              "A gate, or a stale force annotation, would block an upgrade")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.ADMIN_GATES, Input.ADMIN_ACKS);

  private static final String FORCE = "hypershift.openshift.io/force-upgrade-to";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    Resource object = hosted.resource();
    // Unknown blocks too, and no condition at all does not.
    Optional<Condition> objection =
        object.condition("ClusterVersionUpgradeable").filter(said -> !said.isTrue());
    boolean isMinor = target.isMinorUpgradeOf(hosted);
    List<String> gates = isMinor ? openGates(cluster, hosted) : List.of();
    if (objection.isEmpty() && gates.isEmpty()) {
      return Stream.of(Input.ADMIN_GATES, Input.ADMIN_ACKS)
          .filter(any -> isMinor && object.condition("ClusterVersionUpgradeable").isEmpty())
          .flatMap(input -> cluster.reading(input).whyUnseen().stream())
          .limit(1)
          .map(Verdict.Unsure::new);
    }
    String forced = object.annotations().getOrDefault(FORCE, "");
    if (!forced.isEmpty() && target.image().isEmpty() && Version.inTag(forced).isEmpty()) {
      return Stream.of(
          new Verdict.Unsure(
              "it is not Upgradeable, and only a digest names the release in "
                  + FORCE
                  + "; give --upgrade the image"));
    } else if (!forced.isEmpty() && !isTarget(forced)) {
      return Stream.of(
          evidence(
                  Problem.error(
                      RULE,
                      object,
                      "The annotation force-upgrade-to names another release, which blocks every upgrade while the cluster is not Upgradeable"),
                  objection)
              .evidence(FORCE + ": " + forced)
              .otherwise(
                  "Remove the stale annotation force-upgrade-to",
                  Kubectl.command("annotate", object) + " " + FORCE + "-"));
    }
    boolean isForced = !forced.isEmpty() || Json.has(object.json(), "/spec/controlPlaneRelease");
    return isMinor ? Stream.of(problem(object, objection, gates, isForced)) : Stream.empty();
  }

  private boolean isTarget(String image) {
    return target.image().isEmpty()
        ? Version.of(Version.inTag(image)).equals(Optional.of(target.version()))
        : target.image().equals(image);
  }

  /** The keys of its present minor release that nobody has acknowledged. */
  private static List<String> openGates(Cluster cluster, HostedCluster hosted) {
    String prefix = "ack-" + Release.runBy(hosted).orElseThrow().minorRelease() + "-";
    Function<Input, Map<String, String>> data =
        input ->
            cluster.ifSeen(input).stream()
                .findFirst()
                .map(each -> Json.strings(each.json(), "/data"))
                .orElse(Map.of());
    return data.apply(Input.ADMIN_GATES).keySet().stream()
        .filter(
            key ->
                cluster.has(Input.ADMIN_ACKS)
                    && key.startsWith(prefix)
                    && !"true".equals(data.apply(Input.ADMIN_ACKS).get(key)))
        .sorted()
        .toList();
  }

  private static Problem problem(
      Resource object, Optional<Condition> objection, List<String> gates, boolean isForced) {
    String why =
        gates.isEmpty()
            ? objection
                .map(said -> said.message().isBlank() ? said.reason() : said.message())
                .orElse("")
            : "nobody has acknowledged " + Words.list(gates);
    Problem.Builder problem =
        evidence(
            Problem.of(
                RULE,
                isForced ? Severity.WARNING : Severity.ERROR,
                object,
                Words.because(
                    isForced
                        ? "The upgrade is forced, although the cluster is not Upgradeable"
                        : "The cluster is not Upgradeable to a later minor release",
                    why)),
            objection);
    if (gates.isEmpty()) {
      return problem.otherwise(
          "Mend what keeps it from being Upgradeable",
          "In the guest, see which operator objects: kubectl get clusteroperators -o yaml");
    }
    ObjectNode acks = Json.object();
    gates.forEach(key -> acks.withObjectProperty("data").put(key, "true"));
    return problem.otherwise(
        "Acknowledge " + Words.list(gates),
        "In the guest, read what that means: kubectl -n openshift-config-managed get configmap admin-gates -o yaml",
        "Then: kubectl -n openshift-config patch configmap admin-acks --type=merge -p "
            + Shell.quote(acks.toString()));
  }

  private static Problem.Builder evidence(Problem.Builder problem, Optional<Condition> objection) {
    return problem
        .field(NodePool.RELEASE)
        .evidence(objection.map(Condition::describe).stream().toList());
  }
}
