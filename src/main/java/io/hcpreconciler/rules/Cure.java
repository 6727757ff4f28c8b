package io.hcpreconciler.rules;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A remedy with a name of its own. It is offered for a cause for which its rule proposes nothing.
 */
public interface Cure {
  /**
   * A cause, as the logs have explained it.
   *
   * @param symptoms what follows from it
   */
  record Case(Cluster cluster, Problem cause, List<Problem> symptoms) {}

  /**
   * What it would do.
   *
   * @param preconditions what {@link #objection} makes sure of
   * @param outcome what controllers would make of the patched snapshot, on which the rules must no
   *     longer find the fault. Empty where a copy cannot show that, as for a restart.
   */
  record Plan(
      String summary,
      String proof,
      String risk,
      List<String> preconditions,
      List<Stage> stages,
      Optional<UnaryOperator<Cluster>> outcome) {}

  CureName name();

  boolean treats(RuleDeclaration rule);

  /** All that it reads, besides the HostedCluster. */
  Set<Input> inputs();

  /** Empty if the trouble is not one that it is for. */
  Optional<Plan> plan(Case trouble);

  /**
   * Why one of its steps must not be sent to the cluster as it is. This is asked before the cure is
   * offered, and again on a new snapshot before each later stage, when the finding may have gone.
   */
  Optional<String> objection(Step step, Cluster cluster);
}
