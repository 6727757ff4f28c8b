package io.hcpreconciler.rules;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Offers the named cures, each only where all that bears on it was seen. */
public record Cures(List<Cure> all) {
  Stream<Cure> of(RuleDeclaration rule) {
    return all.stream().filter(cure -> cure.treats(rule));
  }

  public Cure named(CureName name) {
    return all.stream().filter(cure -> cure.name() == name).findFirst().orElseThrow();
  }

  /** Why a step of this cure must not be sent now. */
  public Optional<String> objection(CureName name, Step step, Cluster cluster) {
    Cure cure = named(name);
    return cluster.failure(cure.inputs()).or(() -> cure.objection(step, showing(cure, cluster)));
  }

  /**
   * The cure, or else a person's remedy, which says why one that fits the trouble is not offered.
   *
   * @param unseen a failed read that could hide a deeper cause
   */
  Remedy remedy(RuleDeclaration rule, Cure.Case trouble, Optional<String> unseen, Prover prover) {
    Cluster cluster = trouble.cluster();
    Problem cause = trouble.cause();
    // Resuming or repairing a cluster that is being deleted would only hasten or fight that.
    for (Cure cure : cluster.deletingSince().isEmpty() ? of(rule).toList() : List.<Cure>of()) {
      Optional<Cure.Plan> plan =
          cure.plan(new Cure.Case(showing(cure, cluster), cause, trouble.symptoms()));
      if (plan.isPresent()) {
        Optional<String> objection = unseen.or(() -> objection(cure, plan.get(), cluster));
        return plan.filter(any -> objection.isEmpty())
            .flatMap(sound -> prover.prove(cause, sound))
            .map(remedy -> remedy.named(cure.name()))
            .orElseGet(
                () ->
                    withheld(
                        cause.manual(),
                        cure,
                        objection.orElse("it fails on a copy of the cluster")));
      }
    }
    return cause.manual();
  }

  /** Each step meets the cluster as the patches before it leave it. */
  private Optional<String> objection(Cure cure, Cure.Plan plan, Cluster cluster) {
    Cluster patched = cluster;
    for (Step step : Stage.stepsOf(plan.stages())) {
      Optional<String> objection = objection(cure.name(), step, patched);
      if (objection.isPresent()) {
        return objection;
      }
      patched = Projection.apply(step.asPatch().stream().toList(), patched).orElse(patched);
    }
    return Optional.empty();
  }

  private static Remedy withheld(Remedy manual, Cure cure, String why) {
    String line = "The cure %s is not offered: %s".formatted(cure.name().kebab(), why);
    return Remedy.manual(
        manual.summary(), Stream.concat(manual.instructions().stream(), Stream.of(line)).toList());
  }

  private static Cluster showing(Cure cure, Cluster cluster) {
    Set<Input> visible = EnumSet.of(Input.HOSTED_CLUSTER);
    visible.addAll(cure.inputs());
    return cluster.showing(visible);
  }
}
