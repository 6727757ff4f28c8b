package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.rules.Proposal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * How a change to {@code spec.services} reaches a cluster. It is immutable, except on IBM Cloud.
 */
final class ServicesChange {
  private ServicesChange() {}

  static Proposal propose(
      HostedCluster hosted, String summary, String risk, List<PatchOp> patch, String proof) {
    boolean inPlace = isMutable(hosted) && hosted.exists();
    return new Proposal.Patches(
        inPlace ? Remedy.Mode.REVIEW : Remedy.Mode.MANIFEST,
        summary,
        inPlace ? risk + " Clients of the service may have to learn a new address." : risk,
        List.of(new Step.Patch(hosted.resource(), patch)),
        UnaryOperator.identity(),
        patched -> proof);
  }

  /** Whether the cluster has installed with these very services, which shows that they work. */
  static boolean isProven(HostedCluster hosted) {
    return hosted.isInstalled() && !isMutable(hosted);
  }

  /** A person's edits, followed by how to get them into the cluster. */
  static List<String> byHand(HostedCluster hosted, String... edits) {
    if (isProven(hosted)) {
      return List.of(
          "This cluster has installed as it is, and spec.services is immutable. Keep it, and waive this finding.",
          "Correct the manifest before you make another cluster from it.");
    }
    List<String> instructions = new ArrayList<>(List.of(edits));
    if (!isMutable(hosted)) {
      instructions.add(
          "spec.services is immutable: a cluster that exists takes the change only by being"
              + " deleted and created again from the corrected manifest.");
    } else if (hosted.exists()) {
      instructions.add("Make the change with: " + Kubectl.command("edit", hosted.resource()));
    }
    return instructions;
  }

  private static boolean isMutable(HostedCluster hosted) {
    return hosted.platform().has(Platform.Trait.MUTABLE_SERVICES);
  }
}
