package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Snapshots;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which faults are said to have begun with a patch of ours. */
class OwnWritesTest {
  private static final ClusterId ID = ClusterId.standalone("demo", "https://api");
  private static final ObjectRef PATCHED =
      Kind.INGRESS_CONTROLLER.ref(Api.SELF, "openshift-ingress-operator", "default");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # case               | object             | name           | seconds after | write    | undone | told
          the patched object   | INGRESS_CONTROLLER | default        | 60   | MADE     | false | true
          its routers          | DEPLOYMENT         | router-default | 0    | MADE     | false | true
          other routers        | DEPLOYMENT         | router-shard   | 60   | MADE     | false | false
          a node               | NODE               | worker-1       | 60   | MADE     | false | false
          it is older          | INGRESS_CONTROLLER | default        | -60  | MADE     | false | false
          it came much later   | INGRESS_CONTROLLER | default        | 3600 | MADE     | false | false
          it has no time       | INGRESS_CONTROLLER | default        |      | MADE     | false | false
          the write is in doubt | INGRESS_CONTROLLER | default       | 60   | INTENDED | false | false
          it was undone        | INGRESS_CONTROLLER | default        | 60   | MADE     | true  | false
          """)
  void theUndoLineNeedsAStandingPatchOfThatObjectJustBefore(
      String label,
      Kind kind,
      String name,
      @Nullable Integer after,
      Change.State state,
      boolean undone,
      boolean told) {
    List<Change> changes = new ArrayList<>(List.of(change(state, Change.Purpose.REMEDY)));
    if (undone) {
      changes.add(change(Change.State.MADE, Change.Purpose.UNDO));
    }
    RemedyAttempt.Intake intake =
        new RemedyAttempt.Intake(
            ID, "", finding("old", PATCHED, null), List.of(), Map.of(), List.of(), null, List.of());
    ObjectRef object =
        kind.ref(
            Api.SELF,
            kind == Kind.DEPLOYMENT ? "openshift-ingress" : PATCHED.namespaceOrEmpty(),
            name);
    ClusterReport report =
        TestCluster.standalone()
            .wholeReport()
            .withFindings(
                List.of(
                    finding(
                        "new", object, after == null ? null : Snapshots.NOW.plusSeconds(after))));

    ClusterReport explained =
        new OwnWrites(List.of(new RemedyAttempt(1, 7, intake, null, changes)))
            .attachTo(report, List.of("--state", "my state"));

    assertThat(explained.findings().get(0).evidence())
        .startsWith("proof")
        .filteredOn(line -> line.endsWith(": hcp-reconciler undo 7 --state 'my state'"))
        .hasSize(told ? 1 : 0);
  }

  private static Change change(Change.State state, Change.Purpose purpose) {
    Change.Write write = new Change.Write(new Step.Patch(PATCHED, "", List.of()), "", 1, List.of());
    return new Change(1, 7, 1, state, new Change.Intent(ID, "a/b", purpose, write, Snapshots.NOW));
  }

  private static Finding finding(String fingerprint, ObjectRef object, @Nullable Instant since) {
    return new Finding(
        fingerprint,
        "a/b",
        Severity.ERROR,
        object,
        null,
        "broken",
        List.of("proof"),
        List.of(),
        null,
        null,
        null,
        null,
        List.of(),
        null,
        since,
        false);
  }
}
