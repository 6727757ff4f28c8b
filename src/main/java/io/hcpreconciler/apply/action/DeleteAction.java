package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.util.function.Function;

/**
 * A deletion, with the pod's own grace period. No budget holds it, so it applies only to the very
 * version of the pod that the guard saw unready.
 */
record DeleteAction(Step.Delete step) implements PodRemoval {
  @Override
  public String uid() {
    return step.uid();
  }

  @Override
  public Function<KubernetesClient, ?> request(Change.Write write, Resource guarded, boolean dryRun)
      throws ApiException {
    return Requests.delete(guarded, dryRun);
  }

  @Override
  public String pastTense() {
    return "deleted";
  }
}
