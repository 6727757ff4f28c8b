package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Json;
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
    DeleteOptions options =
        new DeleteOptionsBuilder()
            .withNewPreconditions(Json.text(guarded.json(), "/metadata/resourceVersion"), uid())
            .withDryRun(Requests.dryRun(dryRun))
            .build();
    String path = ApiPath.of(Kind.POD, guarded.namespace()).then(guarded.name()).encoded();
    // fabric8's typed delete has no precondition on the UID.
    return client -> client.raw(path, "DELETE", options);
  }

  @Override
  public String pastTense() {
    return "deleted";
  }
}
