package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** Ready nodes that are short of something, so that their kubelets evict pods and take no more. */
final class NodePressure implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "health/node-pressure",
              "Nodes are short of disk, memory or process ids, or lack a network")
          .needs(Input.NODES)
          .atRuntime();

  private record Lack(String condition, String words, String advice) {}

  private static final List<Lack> LACKS =
      List.of(
          new Lack(
              "DiskPressure",
              "running out of disk space",
              "Remove unused images and logs, or give the nodes larger disks."),
          new Lack(
              "MemoryPressure",
              "running out of memory",
              "Find the pods that use more than they request, or add nodes."),
          new Lack(
              "PIDPressure", "running out of process ids", "Find the pod that leaks processes."),
          new Lack(
              "NetworkUnavailable",
              "without a pod network",
              "Look at the network plugin's pods on the node, and at the cloud's routes."));

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return LACKS.stream()
        .flatMap(
            lack -> {
              List<Resource> nodes =
                  cluster.all(Input.NODES).stream()
                      .filter(node -> node.is(lack.condition) && node.is("Ready"))
                      .toList();
              return nodes.stream()
                  .limit(1)
                  .map(first -> problem(cluster, thresholds, lack, nodes));
            });
  }

  private static Problem problem(
      Cluster cluster, Thresholds thresholds, Lack lack, List<Resource> nodes) {
    Resource first = nodes.get(0);
    Condition said = first.condition(lack.condition).orElseThrow();
    return Problem.of(
            RULE,
            Grace.severity(cluster, said.since(), thresholds.stuckAfter()),
            first,
            (nodes.size() == 1
                    ? "Node " + first.name() + " is "
                    : "Nodes " + Words.list(nodes.stream().map(Resource::name).toList()) + " are ")
                + lack.words)
        .detail(lack.condition)
        .evidence(first.name() + ": " + said.describe())
        .breaks(Part.NODES)
        .otherwise(
            "Relieve the " + (nodes.size() == 1 ? "node" : "nodes"),
            lack.advice,
            "Look at it: " + Kubectl.command("describe", first));
  }
}
