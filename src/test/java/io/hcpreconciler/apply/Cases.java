package io.hcpreconciler.apply;

import static io.hcpreconciler.model.Snapshots.resource;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.ClusterReport;
import io.hcpreconciler.model.Finding;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.ObjectRef;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.Severity;
import io.hcpreconciler.model.Snapshots;
import io.hcpreconciler.model.Step;
import io.hcpreconciler.model.Unchecked;
import io.hcpreconciler.store.Treatment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Small findings and snapshots for the gate's tables. */
final class Cases {
  static final ObjectRef DEPLOYMENT =
      new ObjectRef(Api.MANAGEMENT, "apps/v1", "Deployment", "cp", "oas");
  static final Step EVICTION =
      new Step.Evict(new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "cp", "oas-h-1"), "pod-uid");
  static final Finding STUCK = finding("00000000000a", DEPLOYMENT, EVICTION);

  private Cases() {}

  static Finding finding(String fingerprint, ObjectRef object, Step... steps) {
    Remedy remedy =
        new Remedy(
            Remedy.Mode.AUTO,
            "Cure it",
            null,
            null,
            List.of(),
            List.of(),
            List.of(steps),
            null,
            null,
            null,
            false);
    return new Finding(
        fingerprint,
        "recovery/pod-stuck",
        Severity.ERROR,
        object,
        null,
        "it is stuck",
        List.of(),
        List.of(),
        null,
        null,
        remedy);
  }

  static Cluster hosted(String yaml) {
    return Snapshots.hosted()
        .with(Input.HOSTED_CLUSTER, List.of(resource(Api.MANAGEMENT, Kind.HOSTED_CLUSTER, yaml)));
  }

  static ClusterReport report(
      ClusterReport.Status status, List<Unchecked> unchecked, Finding... findings) {
    ClusterId id = Snapshots.hosted().id();
    return new ClusterReport(
        id.name(),
        id.type(),
        id.management(),
        null,
        "uid-1",
        null,
        null,
        Snapshots.NOW,
        status,
        unchecked,
        List.of(findings));
  }

  static ClusterReport report(Finding... findings) {
    return report(ClusterReport.Status.CLEAN, List.of(), findings);
  }

  static Treatment.Intake intake(Finding finding, Finding... symptoms) {
    return new Treatment.Intake(
        Snapshots.hosted().id(),
        "uid-1",
        finding,
        List.of(symptoms),
        Map.of(),
        List.of(Snapshots.NOW));
  }

  /** The reason, or "admitted". */
  static String verdict(Optional<Refusal> refusal) {
    return refusal
        .map(each -> (each.givenUp() ? "given up: " : "") + each.reason())
        .orElse("admitted");
  }
}
