package io.hcpreconciler.report.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatchDiffTest {
  @Test
  void changesInsideATestedFieldAreShownAgainstItsOldValue() {
    List<PatchOp> patch =
        List.of(
            new PatchOp("test", "/spec/services/2/service", Snapshots.json("v: Ignition").get("v")),
            new PatchOp(
                "test", "/spec/services/2/how", Snapshots.json("{port: 1, type: LoadBalancer}")),
            PatchOp.replace("/spec/services/2/how/type", Snapshots.json("v: Route").get("v")));

    assertThat(PatchDiff.lines(patch))
        .containsExactly(
            "@@ spec.services[2].how @@", "  port: 1", "- type: LoadBalancer", "+ type: Route");
  }

  @Test
  void aChangeThatNoTestCoversIsStillShown() {
    List<PatchOp> patch =
        List.of(
            new PatchOp("test", "/spec/a", Json.object()),
            PatchOp.add("/spec/ab", Snapshots.json("c: 1")),
            PatchOp.remove("/spec/x~1y"));

    assertThat(PatchDiff.lines(patch))
        .containsExactly("@@ spec.ab @@", "+ c: 1", "@@ spec.x/y @@", "- (its present value)");
  }

  @Test
  void halfACharacterDoesNotCostTheReport() {
    assertThat(PatchDiff.lines(List.of(PatchOp.add("/a", Json.object().put("b", "c\ud800")))))
        .containsExactly("@@ a @@", "+ b: c?");
  }
}
