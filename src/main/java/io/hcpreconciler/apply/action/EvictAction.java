package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.Eviction;
import io.fabric8.kubernetes.api.model.policy.v1.EvictionBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.util.function.Function;

/** An eviction, which the server holds to the pod's disruption budget. */
record EvictAction(Step.Evict step) implements PodRemoval {
  @Override
  public String uid() {
    return step.uid();
  }

  @Override
  public Function<KubernetesClient, ?> request(
      Change.Write write, Resource guarded, boolean dryRun) {
    Eviction eviction =
        new EvictionBuilder()
            .withMetadata(Requests.metadata(guarded))
            .withDeleteOptions(
                new DeleteOptionsBuilder()
                    .withNewPreconditions(null, uid())
                    .withDryRun(Requests.dryRun(dryRun))
                    .build())
            .build();
    return client ->
        client.pods().inNamespace(guarded.namespace()).withName(guarded.name()).evict(eviction);
  }

  @Override
  public String pastTense() {
    return "evicted";
  }
}
