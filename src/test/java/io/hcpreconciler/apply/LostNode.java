package io.hcpreconciler.apply;

import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.objects.Csrs;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;

/** Stands in for a kubelet whose certificate has expired. */
record LostNode(ControlPlane plane, String name) {
  private static final Kind REQUEST =
      new Kind("certificates.k8s.io/v1", "CertificateSigningRequest");

  /** A request cannot be backdated, so this comes first, while the Node is still to be made. */
  void ask() {
    // The right to ask, but not the one on which Kubernetes approves by itself.
    plane
        .kubectl(
            "create",
            "clusterrolebinding",
            name,
            "--clusterrole=system:node-bootstrapper",
            "--group=system:nodes",
            "--group=" + Csrs.BOOTSTRAPPERS)
        .expectExit(0);
    create("client", Csrs.client(name), Csrs.BOOTSTRAPPER, Csrs.BOOTSTRAPPERS);
  }

  /** Once its request is old enough, and then it returns when that is approved. */
  CompletableFuture<Void> goSilent() {
    Instant asked =
        Instant.parse(
            plane.get(REQUEST, "", name + "-client").at("/metadata/creationTimestamp").asString());
    Wait.until("its request is a minute old", () -> Instant.now().isAfter(asked.plusSeconds(61)));
    plane.create(OpenShift.worker(name));
    report("Unknown");
    return CompletableFuture.runAsync(
        () -> {
          Wait.until(
              "its request is approved",
              () -> plane.get(REQUEST, "", name + "-client").path("status").has("conditions"));
          create(
              "serving", Csrs.serving(name, "dns:" + name), "system:node:" + name, "system:nodes");
          report("True");
        },
        task -> new Thread(task).start());
  }

  private void report(String ready) {
    plane.patchStatus(
        plane.get(Kind.NODE, "", name),
        "{addresses: [{type: Hostname, address: %s}], conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]}"
            .formatted(name, ready, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
  }

  /** The server takes the requester from the login. */
  private void create(String which, String spec, String user, String group) {
    plane
        .kubectlWithInput(
            Manifests.object(REQUEST, "", name + "-" + which, spec).toString(),
            "create",
            "--validate=false",
            "-f",
            "-",
            "--as",
            user,
            "--as-group",
            group)
        .expectExit(0);
  }
}
