package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.rules.recovery.Outages;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Control plane pods that have no node because the management nodes are cordoned or full. */
final class ManagementFull implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "placement/management-full",
              "Control plane pods have no node, since management nodes are full or cordoned")
          .needs(Input.CONTROL_PLANE_PODS, Input.MANAGEMENT_NODES)
          .uses(Outages.INPUTS)
          .atRuntime()
          .quietWhenSkipped()
          .explains(
              Outages.unscheduled((cause, pod) -> cause.detail().equals(reason(pod))),
              Outages.STUCK.toArray(String[]::new));

  /**
   * The scheduler's words (noderesources/fit.go and nodeunschedulable). Only it knows what other
   * pods take.
   */
  private static final Pattern LACK =
      Pattern.compile("Insufficient [\\w/-]+(?:\\.[\\w/-]+)*|Too many pods");

  private static final String CORDON = "were unschedulable";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    Map<String, List<Pod>> refused =
        cluster.all(Input.CONTROL_PLANE_PODS, Pod::new).stream()
            .filter(
                pod ->
                    pod.nodeName().isEmpty()
                        && !pod.isFinished()
                        && !pod.isVirtualMachine()
                        && cluster.hasLasted(pod.readySince(), thresholds.stuckAfter()))
            .collect(Collectors.groupingBy(ManagementFull::reason));
    List<Node> cordoned =
        cluster.all(Input.MANAGEMENT_NODES, Node::new).stream()
            .filter(node -> node.isCordoned() && !node.isDown())
            .toList();
    return Stream.concat(
        Stream.ofNullable(refused.get("full")).map(pods -> full(cluster, thresholds, pods)),
        Stream.ofNullable(refused.get("cordoned"))
            .filter(pods -> !cordoned.isEmpty())
            .map(pods -> cordoned(cluster, thresholds, pods, cordoned)));
  }

  private static String reason(Pod pod) {
    String said = pod.schedulerMessage().replaceFirst("preemption:.*", "");
    return said.contains(CORDON) ? "cordoned" : LACK.matcher(said).find() ? "full" : "";
  }

  private static Problem full(Cluster cluster, Thresholds thresholds, List<Pod> pods) {
    String lacks =
        Words.list(
            pods.stream()
                .flatMap(pod -> LACK.matcher(pod.schedulerMessage()).results())
                .map(MatchResult::group)
                .distinct()
                .toList());
    Resource subject =
        Stream.of(Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_DEPLOYMENTS)
            .flatMap(input -> cluster.ifSeen(input).stream())
            .filter(workload -> pods.stream().anyMatch(new Workload(workload)::owns))
            .findFirst()
            .orElse(pods.get(0).resource());
    String summary = "Add management nodes, or free room on them";
    String advice = "See what is requested on each: kubectl describe nodes";
    return start(
            cluster, thresholds, subject, "The management nodes are full (" + lacks + ")", pods)
        .shares(
            SharedCauses.of(
                "full",
                Kind.NODE.ref(Api.MANAGEMENT, "", "*"),
                "The management nodes are full",
                summary,
                advice))
        .otherwise(summary, advice);
  }

  private static Problem cordoned(
      Cluster cluster, Thresholds thresholds, List<Pod> pods, List<Node> nodes) {
    Node first = nodes.get(0);
    String names = Words.list(nodes.stream().map(Node::name).toList());
    String summary = "Finish the maintenance and uncordon " + names + ", or add a node";
    String advice = "kubectl uncordon " + Shell.quote(first.name());
    return start(
            cluster,
            thresholds,
            first.resource(),
            "Management "
                + (nodes.size() == 1 ? "node " + names + " is" : "nodes " + names + " are")
                + " cordoned",
            pods)
        .evidence(
            first
                .cordonedSince()
                .map(since -> first.name() + " has been cordoned since " + since)
                .stream()
                .toList())
        .shares(
            SharedCauses.node(
                first.name(), Optional.of(first.resource()), "is cordoned", summary, advice))
        .otherwise(summary, advice);
  }

  private static Problem.Builder start(
      Cluster cluster, Thresholds thresholds, Resource subject, String cause, List<Pod> pods) {
    List<String> components = pods.stream().map(Pod::component).distinct().toList();
    boolean down =
        Outages.in(cluster, thresholds).stream()
            .anyMatch(outage -> components.contains(outage.name()));
    return Problem.of(
            RULE,
            down ? Severity.ERROR : Severity.WARNING,
            subject,
            cause + ", which leaves pods of " + Words.list(components) + " without a node")
        .detail(reason(pods.get(0)))
        .evidence(pods.get(0).name() + ": " + pods.get(0).schedulerMessage())
        .breaks(Part.CONTROL_PLANE);
  }
}
