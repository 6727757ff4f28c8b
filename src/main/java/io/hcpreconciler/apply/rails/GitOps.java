package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.objects.Owner;
import io.hcpreconciler.objects.Resource;
import java.util.Optional;

/** Leaves an object to the tool that would put it back as its source has it. */
public final class GitOps {
  private GitOps() {}

  public static Optional<Refusal> objection(Resource object) {
    return Owner.of(object)
        .map(
            owner ->
                Refusal.blocked(
                    owner.owns(object.ref())
                        + " and would put it back, so the patch belongs in its source, where"
                        + " hcp-reconciler fix --report REPORT PATH makes it (--ignore-gitops"
                        + " patches it anyway)"));
  }
}
