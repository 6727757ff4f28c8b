package io.hcpreconciler.apply;

import static io.hcpreconciler.snapshot.Snapshots.resource;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Small findings and snapshots for the gate's tables. */
public final class Cases {
  public static final ObjectRef DEPLOYMENT =
      new ObjectRef(Api.MANAGEMENT, "apps/v1", "Deployment", "cp", "oas");
  public static final Step EVICTION =
      new Step.Evict(new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "cp", "oas-h-1"), "pod-uid");
  public static final Finding STUCK = finding("00000000000a", DEPLOYMENT, EVICTION);

  private Cases() {}

  public static Finding finding(String fingerprint, ObjectRef object, Step... steps) {
    Remedy remedy =
        Remedy.unproven(Remedy.Mode.AUTO, "Cure it", "", List.of(), List.of(), List.of(steps));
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
        remedy,
        null);
  }

  public static Cluster hosted(String yaml) {
    return Snapshots.hosted()
        .with(Input.HOSTED_CLUSTER, List.of(resource(Api.MANAGEMENT, Kind.HOSTED_CLUSTER, yaml)));
  }

  public static ClusterReport report(
      ClusterReport.Status status, List<Unchecked> unchecked, Finding... findings) {
    ClusterId id = Snapshots.hosted().id();
    return new ClusterReport(
        id.name(),
        id.type(),
        id.management(),
        null,
        null,
        "uid-1",
        null,
        null,
        Map.of(),
        Snapshots.NOW,
        status,
        Health.UNKNOWN,
        unchecked,
        List.of(findings),
        null);
  }

  public static ClusterReport report(Finding... findings) {
    return report(ClusterReport.Status.CLEAN, List.of(), findings);
  }

  public static RemedyAttempt.Intake intake(Finding finding, Finding... symptoms) {
    return new RemedyAttempt.Intake(
        Snapshots.hosted().id(),
        "uid-1",
        finding,
        List.of(symptoms),
        Map.of(),
        List.of(Snapshots.NOW),
        null,
        List.of());
  }

  /** The reason, or "admitted". */
  public static String verdict(Optional<Refusal> refusal) {
    return refusal
        .map(each -> (each.givenUp() ? "given up: " : "") + each.reason())
        .orElse("admitted");
  }
}
