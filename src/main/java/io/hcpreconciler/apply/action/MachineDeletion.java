package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.FailedWorker;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Deletes a worker's Failed Machine, at the version that the guard saw. */
record MachineDeletion(Step.Delete step) implements Removal {
  @Override
  public String uid() {
    return step.uid();
  }

  @Override
  public Optional<Refusal> guard(ClusterApi api, Resource target, Writes allowed) {
    if (!allowed.deletes(step.object())) {
      return Writes.refuse(step);
    }
    return target.uid().equals(uid())
        ? new FailedWorker(target).objection().map(Refusal::stale)
        : Optional.of(Refusal.changed(step.object()));
  }

  @Override
  public Function<KubernetesClient, ?> request(Change.Write write, Resource guarded, boolean dryRun)
      throws ApiException {
    return Requests.delete(guarded, dryRun);
  }

  @Override
  public Duration patience() {
    return Duration.ofMinutes(20);
  }

  @Override
  public boolean makesMachines() {
    return true;
  }

  @Override
  public String pastTense() {
    return "deleted";
  }
}
