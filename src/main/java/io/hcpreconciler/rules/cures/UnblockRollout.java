package io.hcpreconciler.rules.cures;

import io.hcpreconciler.evidence.Rollout;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.ControlPlane;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.Replacements;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Evicts a rollout's old pods one at a time, so that each new one gets the place that is freed. */
final class UnblockRollout implements Cure {
  @Override
  public CureName name() {
    return CureName.UNBLOCK_ROLLOUT;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return rule.id().equals("placement/surge-blocked");
  }

  @Override
  public Set<Input> inputs() {
    return Eviction.INPUTS;
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    return ControlPlane.of(trouble.cluster())
        .named(trouble.cause().subject().name())
        .flatMap(component -> surge(component).map(surge -> plan(component, surge)));
  }

  private static Plan plan(Component component, Pod surge) {
    Goal placed = Goal.ready(component.subject().ref(), component.wanted());
    return new Plan(
        "Evict the old " + component.name() + " pods, one at a time",
        "A pod like " + surge.name() + " fits wherever an old pod leaves",
        "No pod of the new revision may have run yet. If it does not become Ready, the component stays one pod short until the rollout is taken back.",
        List.of(
            "a new pod has no node, and as many pods are Ready as the Deployment wants",
            "another pod serves meanwhile"),
        component.serving().stream()
            .filter(each -> surge.supersedes(each.pod()))
            .map(each -> new Stage(Eviction.of(each), placed))
            .toList(),
        Optional.empty());
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    return Eviction.objection(
        step,
        cluster,
        eviction -> {
          Component component = eviction.component();
          Optional<Pod> surge =
              surge(component).filter(pod -> pod.supersedes(eviction.replica().pod()));
          if (surge.isEmpty()) {
            return Optional.of("no new pod of " + component.name() + " waits for a node");
          } else if (component.serving().size() < Math.max(2, component.wanted())) {
            return Optional.of(component.name() + " " + component.state() + ", and can spare none");
          }
          return Replacements.doubt(cluster, surge.get(), List.of(eviction.replica()));
        });
  }

  /** An evicted pod is made again in its old revision, so only the present one counts. */
  private static Optional<Pod> surge(Component component) {
    List<Pod> pods = component.replicas().stream().map(Replica::pod).toList();
    return component
        .workload()
        .map(workload -> Rollout.presentHash(workload, pods))
        .flatMap(
            present ->
                pods.stream()
                    .filter(
                        pod ->
                            pod.isUnschedulable()
                                && !pod.isTerminating()
                                && pod.templateHash().equals(present))
                    .filter(
                        pod ->
                            component.serving().stream().anyMatch(old -> pod.supersedes(old.pod())))
                    .findFirst());
  }
}
