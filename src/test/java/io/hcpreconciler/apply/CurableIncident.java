package io.hcpreconciler.apply;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.rules.cures.Troubles;
import io.hcpreconciler.source.live.LogServer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Real API servers in a state that one remedy is for. HyperShift's own part, where the cure waits
 * for one, is played in the background.
 *
 * @param writes how many the cure comes to
 * @param operator ends once it has answered the cure
 * @param tidy removes what other clusters on the plane would meet
 */
record CurableIncident(
    ControlPlane plane,
    String cluster,
    String rule,
    int writes,
    CompletableFuture<Void> operator,
    Runnable tidy)
    implements AutoCloseable {
  static final Kind BACKUP = new Kind("velero.io/v1", "Backup");
  private static final Kind VM = new Kind("kubevirt.io/v1", "VirtualMachine");
  private static final Kind DISK = new Kind("cdi.kubevirt.io/v1beta1", "DataVolume");
  private static final Duration LONG = Duration.ofDays(2);
  private static final CompletableFuture<Void> NOBODY = CompletableFuture.completedFuture(null);

  CurableIncident(ControlPlane plane, String cluster, String rule, int writes) {
    this(plane, cluster, rule, writes, NOBODY, () -> {});
  }

  static CurableIncident of(CureName cure, String name) throws IOException {
    Hosted hosted = new Hosted("clusters", name);
    return switch (cure) {
      case RESUME -> paused(hosted.install());
      case RESTART_COMPONENT -> withOldCertificate(hosted.highlyAvailable().install());
      case UNBLOCK_ROLLOUT -> surging(hosted.highlyAvailable().install());
      case CORDON_NODE -> onSickNode(hosted.highlyAvailable().install());
      case NAME_STORAGE_CLASS ->
          diskless(hosted.with("spec: {platform: {type: KubeVirt}}").install());
      case REPLACE_MACHINE -> overQuota();
    };
  }

  @Override
  public void close() {
    operator.cancel(true);
    tidy.run();
  }

  /** A disk's age is the server's, so its fault must count at once. */
  String config() throws IOException {
    String stuckAfter = rule.equals("topology/nodepool-machines") ? "0s" : "10m";
    return Files.writeString(
            Scratch.folder("config").resolve("config.yaml"),
            "{apiVersion: hcp-reconciler/v1, thresholds: {stuck-after: " + stuckAfter + "}}")
        .toString();
  }

  static void serve(Kind kind) {
    if (!Planes.management().request("GET", kind.path("")).ok()) {
      Crds.install(Planes.management(), kind);
    }
  }

  private static CurableIncident paused(Hosted hosted) {
    ControlPlane plane = Planes.management();
    List<Supplier<ObjectNode>> both =
        Stream.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL)
            .<Supplier<ObjectNode>>map(
                kind -> () -> plane.get(kind, hosted.namespace(), hosted.name()))
            .toList();
    both.forEach(
        each ->
            say(plane.patch(each.get(), Troubles.BY_THE_PLUGIN), "ReconciliationActive", false));
    Runnable operator =
        () -> {
          for (Supplier<ObjectNode> each : both) {
            Wait.until("it is resumed", () -> !each.get().path("spec").has("pausedUntil"));
            say(each.get(), "ReconciliationActive", true);
          }
        };
    return new CurableIncident(
        plane, hosted.id(), "health/paused", 2, inBackground(operator), () -> {});
  }

  /** Every pod is Ready. One has restarted, which is why their logs are read. */
  private static CurableIncident withOldCertificate(Hosted hosted) throws IOException {
    ControlPlane plane = Planes.management();
    List<ObjectNode> pods = hosted.pods(Component.OPENSHIFT_APISERVER);
    ObjectNode restarted = pods.get(0);
    restarted
        .withObject("/status/containerStatuses/0")
        .put("restartCount", 1)
        .set(
            "lastState",
            Manifests.parse(
                "terminated: {exitCode: 1, reason: Error, finishedAt: '%s'}"
                    .formatted(Instant.now().truncatedTo(ChronoUnit.SECONDS))));
    plane.replaceStatus(restarted);
    LogServer kubelets = new LogServer(plane);
    String log = (Instant.now() + " " + Troubles.OLD_LOOPBACK + "\n").repeat(3);
    pods.forEach(pod -> kubelets.on(Manifests.name(pod) + "/", LogServer.reply(200, log)));
    return new CurableIncident(
        plane, hosted.id(), "health/known-fault", 3, NOBODY, kubelets::close);
  }

  private static CurableIncident surging(Hosted hosted) {
    ControlPlane plane = Planes.management();
    String namespace = hosted.controlPlaneNamespace();
    plane.patch(
        plane.get(Kind.DEPLOYMENT, namespace, Component.OPENSHIFT_APISERVER.app()),
        "spec: {template: {metadata: {annotations: {release: next}}}}");
    ObjectNode surge =
        plane.awaitPods(namespace, 10, 1).stream()
            .filter(pod -> !Manifests.isReady(pod))
            .findFirst()
            .orElseThrow();
    surge
        .withObject("/status/conditions/0")
        .put("lastTransitionTime", Manifests.ago(Duration.ofMinutes(30)).toString());
    plane.patchStatus(surge, surge.get("status"));
    hosted.awaitWorkloadStatus();
    return new CurableIncident(plane, hosted.id(), "placement/surge-blocked", 3);
  }

  /** Both API servers' pods on host-a get no sandbox, and its zone has a second node. */
  private static CurableIncident onSickNode(Hosted hosted) {
    ControlPlane plane = Planes.management();
    ObjectNode spare =
        plane.create(OpenShift.node("host-a2", "worker", "zone-a", Duration.ofHours(2)));
    for (Component component : List.of(Component.KUBE_APISERVER, Component.OPENSHIFT_APISERVER)) {
      ObjectNode pod =
          hosted.pods(component).stream()
              .filter(each -> each.at("/spec/nodeName").asString().equals("host-a"))
              .findFirst()
              .orElseThrow();
      plane.replaceStatus(PodState.VOLUME_MISSING.applyTo(pod, Hosted.STUCK_FOR, 0));
      plane.create(
          Manifests.object(
              Kind.EVENT,
              Manifests.namespace(pod),
              Manifests.name(pod) + ".1",
              "{type: Warning, reason: FailedCreatePodSandBox, message: no such interface, count: 40, lastTimestamp: '%s', source: {host: host-a}, involvedObject: {kind: Pod, namespace: %s, name: %s}}"
                  .formatted(
                      Manifests.ago(Duration.ZERO),
                      Manifests.namespace(pod),
                      Manifests.name(pod))));
    }
    hosted.awaitWorkloadStatus();
    Runnable tidy =
        () -> {
          plane.list(Kind.EVENT, hosted.controlPlaneNamespace()).forEach(plane::delete);
          plane.patch(plane.get(Kind.NODE, "", "host-a"), "spec: {unschedulable: null}");
          plane.delete(spare);
        };
    return new CurableIncident(plane, hosted.id(), "recovery/node-sick", 3, NOBODY, tidy);
  }

  private static CurableIncident diskless(Hosted hosted) {
    ControlPlane plane = Planes.management();
    Stream.of(VM, DISK).forEach(CurableIncident::serve);
    ObjectNode only =
        plane.create(
            Manifests.object(
                new Kind("storage.k8s.io/v1", "StorageClass"),
                "",
                "fast",
                "provisioner: example.com/disks"));
    Supplier<ObjectNode> pool = () -> plane.get(Kind.NODE_POOL, hosted.namespace(), hosted.name());
    plane.patch(
        pool.get(),
        "spec: {management: {upgradeType: Replace}, platform: {kubevirt: {rootVolume: {persistent: {size: 32Gi}}}}}");
    say(plane.patchStatus(pool.get(), "replicas: 0"), "Ready", false);
    String namespace = hosted.controlPlaneNamespace();
    ObjectNode disk =
        plane.create(Manifests.object(DISK, namespace, hosted.name() + "-1-rhcos", "spec: {}"));

    plane.patchStatus(disk, "phase: Pending");
    Runnable operator =
        () -> {
          Wait.until("the pool names a class", () -> pool.get().findValue("storageClass") != null);
          plane.delete(disk);
          say(plane.patchStatus(pool.get(), "replicas: 3"), "Ready", true);
        };
    return new CurableIncident(
        plane,
        hosted.id(),
        "topology/nodepool-machines",
        1,
        inBackground(operator),
        () -> plane.delete(only));
  }

  /** The quota has been raised since. */
  private static CurableIncident overQuota() {
    ControlPlane plane = Planes.standalone();
    plane.reset();
    Scenarios.zoneUnsupported();
    for (ObjectNode machine : plane.list(Kind.MACHINE, OpenShift.MACHINE_API)) {
      if (machine.at("/status/phase").asString().equals("Failed")) {
        plane.patchStatus(machine, "errorMessage: '" + Troubles.QUOTA + "'");
      }
    }
    plane.machines().mend();
    return new CurableIncident(plane, "demo", "topology/machine-failed", 2);
  }

  private static void say(ObjectNode object, String type, boolean holds) {
    ObjectNode status = object.withObject("/status");
    status
        .withArray("/conditions")
        .removeIf(each -> each.path("type").asString().equals(type))
        .add(Manifests.condition(type, holds, "Waiting", holds ? Duration.ZERO : LONG));
    Planes.management().patchStatus(object, status);
  }

  private static CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }
}
