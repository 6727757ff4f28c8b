package io.hcpreconciler.rules;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A remedy that a rule would like to offer. */
public sealed interface Proposal {
  /**
   * Patches, offered only if they cure the problem on a copy of the snapshot.
   *
   * @param risk "" if there is none; new warnings are added to it
   * @param consequences what controllers would do to the patched snapshot, such as adding Nodes
   * @param proof says, of the resulting snapshot, why it is well
   */
  record Patches(
      Remedy.Mode mode,
      String summary,
      String risk,
      List<Step.Patch> steps,
      UnaryOperator<Cluster> consequences,
      Function<Cluster, String> proof)
      implements Proposal {}

  /**
   * Steps that no copy can prove, such as evictions. The remedy lists the preconditions that held.
   */
  record Unprovable(Remedy remedy) implements Proposal {}
}
