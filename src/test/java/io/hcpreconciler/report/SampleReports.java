package io.hcpreconciler.report;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.SafeText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reports that use every field of the model. */
public final class SampleReports {
  public static final String HOSTILE =
      "\"><script>document.title='x'</script><img src=x onerror=alert(1)> ]]> \u001b[31m\u0000\ud800\u202e"
          + "\n# [a](https://a.example) ``` {0} \\ @here <!channel> &amp;";

  public static final String PINNED = "placement/router-pinned";
  public static final String STUCK = "recovery/pod-stuck";
  public static final String WAITING = "recovery/pod-waiting";

  private static final Report.Run RUN =
      new Report.Run(
          7, false, "apply", "1.2.3", Snapshots.NOW, Snapshots.NOW.plusMillis(2_500), null);

  private SampleReports() {}

  /** One cluster in each state. {@code text} stands wherever a cluster or a user has a say. */
  public static Report fleet(String text) {
    Finding waived =
        new Finding(
            "00000000000d",
            PINNED,
            Severity.ERROR,
            ref(text),
            null,
            text,
            List.of(),
            List.of(),
            null,
            text,
            null,
            null);
    return of(
        List.of(
            cluster(
                "a/pinned" + text, ClusterReport.Status.FINDINGS, List.of(), List.of(pinned(text))),
            cluster(
                "a/cured",
                ClusterReport.Status.FINDINGS,
                List.of(),
                rebooted(text, Remedy.Outcome.CURED)),
            cluster(
                "a/hopeless",
                ClusterReport.Status.FINDINGS,
                List.of(),
                rebooted(text, Remedy.Outcome.NOT_CURED)),
            cluster("a/waived", ClusterReport.Status.CLEAN, List.of(), List.of(waived)),
            cluster(
                "a/dark",
                ClusterReport.Status.INCOMPLETE,
                List.of(new Unchecked(PINNED, "no answer" + text)),
                List.of()),
            cluster("a/leaving", ClusterReport.Status.SKIPPED, List.of(), List.of())),
        List.of(new Unread("broken" + text + ".yaml", 3, "not YAML" + text)));
  }

  /** One cause with one symptom, after {@code apply}. */
  public static Report rebooted(Remedy.Outcome outcome) {
    return of(
        List.of(cluster("a/b", ClusterReport.Status.FINDINGS, List.of(), rebooted("", outcome))),
        List.of());
  }

  /** A stuck pod whose eviction a budget refuses. */
  public static Report undisruptable() {
    return reviewing(pod -> new Step.Delete(pod, "uid"));
  }

  public static Report reviewing(Function<ObjectRef, Step> step) {
    Finding stuck = rebooted("", Remedy.Outcome.BLOCKED).get(0);
    Remedy remedy =
        new Remedy(
            Remedy.Mode.REVIEW,
            "Replace it",
            "The trouble began with a restart of its node",
            null,
            List.of(),
            List.of(),
            List.of(step.apply(stuck.object())),
            null,
            null,
            null,
            false,
            false,
            null,
            null,
            List.of());
    return of(
        List.of(
            cluster(
                "a/b",
                ClusterReport.Status.FINDINGS,
                List.of(),
                List.of(stuck.withRemedy(remedy)))),
        List.of());
  }

  public static Report pinnedClusters(int count) {
    return of(
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    cluster(
                        "a/c" + i, ClusterReport.Status.FINDINGS, List.of(), List.of(pinned(""))))
            .toList(),
        List.of());
  }

  /** Each cluster is down for one lost node, with six symptoms. The first has a pin as well. */
  public static Report lostNode(int count, String text) {
    ObjectRef node = new ObjectRef(Api.MANAGEMENT, "v1", "Node", null, "hub-1" + text);
    Remedy remedy = Remedy.manual("Bring the node back" + text, List.of("Power it on" + text));
    SharedCause shared =
        new SharedCause("node", node, "Management node hub-1 is gone" + text, remedy);
    List<ClusterReport> clusters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String cause = "1%010d0".formatted(i);
      List<Finding> findings = new ArrayList<>(i == 0 ? List.of(pinned(text)) : List.of());
      findings.add(
          new Finding(
              cause,
              "recovery/node-lost",
              Severity.ERROR,
              node,
              null,
              "3 pods are stranded" + text,
              List.of("Last seen at noon" + text, "Its pod: etcd-" + i),
              List.of(),
              null,
              null,
              remedy,
              shared));
      for (int j = 1; j <= 6; j++) {
        findings.add(
            new Finding(
                "1%010d%d".formatted(i, j),
                WAITING,
                Severity.ERROR,
                ref(""),
                null,
                "waiter " + j,
                List.of(),
                List.of(),
                cause,
                null,
                null,
                null));
      }
      clusters.add(
          cluster("a/c" + i + text, ClusterReport.Status.FINDINGS, List.of(), findings)
              .withHealth(Health.DOWN));
    }
    return of(clusters, List.of());
  }

  /** One cluster, "a/b". */
  public static Report only(Health health, List<Unchecked> unchecked, List<Finding> findings) {
    return of(
        List.of(cluster("a/b", ClusterReport.Status.CLEAN, unchecked, findings).withHealth(health)),
        List.of());
  }

  /** The same run, had it found only these. */
  public static Report part(Report whole, List<ClusterReport> clusters) {
    return Report.of(whole.run(), clusters, List.of(), whole.rules(), 0);
  }

  public static String written(Format format, Report report) {
    StringWriter text = new StringWriter();
    try {
      format.write(report, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Report of(List<ClusterReport> clusters, List<Unread> unread) {
    List<RuleInfo> rules =
        List.of(
            RuleInfo.everywhere(PINNED, "Pinned"),
            RuleInfo.hosted(STUCK, "Stuck"),
            RuleInfo.hosted(WAITING, "Waiting"),
            RuleInfo.standalone("topology/machines", "Machines"));
    return Report.of(RUN, clusters, unread, rules, 2);
  }

  private static ClusterReport cluster(
      String id, ClusterReport.Status status, List<Unchecked> unchecked, List<Finding> findings) {
    return new ClusterReport(
        id,
        ClusterId.Type.HOSTED,
        "https://hub:6443",
        null,
        null,
        "uid",
        "4.17.9",
        "Agent",
        Map.of(),
        Snapshots.NOW,
        status,
        Health.UNKNOWN,
        unchecked,
        findings,
        null);
  }

  private static Finding pinned(String text) {
    List<PatchOp> patch =
        List.of(
            new PatchOp(
                "test",
                "/spec/selector",
                Json.object()
                    .put("os", "linux" + SafeText.printable(text))
                    .put("kubernetes.io/hostname", "worker-1")),
            PatchOp.remove("/spec/selector/kubernetes.io~1hostname"));
    Remedy remedy =
        new Remedy(
            Remedy.Mode.REVIEW,
            "Drop the selector" + text,
            "2 of 2 fit" + text,
            "DNS" + text,
            List.of(),
            List.of("Look first" + text),
            List.of(new Step.Patch(ref(text), "patches/a.json", patch)),
            new Remedy.Recreate("patches/a.yaml", "Downtime.", Json.object()),
            null,
            null,
            false,
            false,
            null,
            null,
            List.of());
    List<NodeFit> nodes =
        List.of(
            new NodeFit(
                "worker-1" + text, "zone-a" + text, NodeFit.State.TAKEN, "ports are taken" + text),
            new NodeFit("worker-2", null, NodeFit.State.REFUSED, "not selected"));
    return new Finding(
        "00000000000a",
        PINNED,
        Severity.ERROR,
        ref(text),
        new Location("/repo/my fleet/a#1.yaml", 12),
        "2 routers are pinned" + text,
        List.of("worker-2   not selected", "One is Pending" + text),
        nodes,
        null,
        null,
        remedy,
        null);
  }

  private static List<Finding> rebooted(String text, Remedy.Outcome outcome) {
    ObjectRef pod = new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "ns", "apiserver-x7k2p");
    Remedy remedy =
        new Remedy(
            Remedy.Mode.AUTO,
            "Evict it",
            null,
            null,
            List.of("etcd is Ready"),
            List.of(),
            List.of(new Step.Evict(pod, "uid")),
            null,
            outcome,
            "watched" + text,
            outcome != Remedy.Outcome.CURED,
            false,
            null,
            null,
            List.of());
    return List.of(
        new Finding(
            "00000000000b",
            STUCK,
            Severity.ERROR,
            pod,
            null,
            "it crash-loops",
            List.of(),
            List.of(),
            null,
            null,
            remedy,
            null),
        new Finding(
            "00000000000c",
            WAITING,
            Severity.WARNING,
            pod,
            null,
            "it waits",
            List.of(),
            List.of(),
            "00000000000b",
            null,
            null,
            null));
  }

  private static ObjectRef ref(String text) {
    return new ObjectRef(
        Api.GUEST, "operator.openshift.io/v1", "IngressController", "ingress", "default" + text);
  }
}
