package io.hcpreconciler.report.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.support.Ansi;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextReportTest {
  private static final String COMMAND =
      "kubectl -n clusters-a-long-name patch deployment/kube-apiserver -p '{\"a\":  \"b c\"}'";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      HEALTHY     | ''                                      | healthy  a/b
      UNKNOWN     | the files lack pods                     | unknown  a/b (no finding in what was checked; recovery/pod-stuck unchecked: the files lack pods)
      PROGRESSING | the cluster has been installing since 3 | progressing a/b (the cluster has been installing since 3)
      DOWN        | ''                                      | down     a/b (run without --rule to see why)
      """)
  void aClusterWithoutFindingsIsCalledHealthyOnlyIfItIs(Health health, String reason, String line) {
    List<Unchecked> unchecked =
        reason.isEmpty() ? List.of() : List.of(new Unchecked(SampleReports.STUCK, reason));

    String text = terminal(SampleReports.only(health, unchecked, List.of()), 200);

    assertThat(text)
        .startsWith("  " + line + "\n")
        .contains("Health: 1 " + health.kebab() + ".")
        .doesNotContain("clean");
    assertThat(text.contains("healthy")).isEqualTo(health == Health.HEALTHY);
  }

  @Test
  void oneLostNodeReadsAsOneCause() {
    String text = terminal(SampleReports.lostNode(11, ""), 100);

    assertThat(text)
        .startsWith(
            """
            Incident 1   Node hub-1 on https://hub:6443
              error    Management node hub-1 is gone, which hits 11 clusters
                       Last seen at noon
                       In a/c0: Its pod: etcd-0
              fix      Bring the node back (manual)
                       - Power it on
              down     a/c0: 3 pods are stranded (+6 findings)
            """)
        .containsOnlyOnce("a/c7")
        .containsOnlyOnce("Power it on")
        .contains(
            "3 pods are stranded: see incident 1",
            "Drop the selector",
            "Health: 11 down; 1 incident.")
        .doesNotContain("waiter");
    assertThat(text.lines()).hasSizeLessThan(48);
  }

  @Test
  void longListsAreCutAndSaySo() {
    assertThat(terminal(SampleReports.lostNode(1, ""), 100))
        .contains("waiter 3", "and 3 more symptoms")
        .doesNotContain("waiter 4", "incident");
    assertThat(terminal(SampleReports.lostNode(500, ""), 100))
        .contains("and 480 more in the report: 480 down");
  }

  @Test
  void whatTwoFindingsHaveInCommonIsSaidOnce() {
    Report report =
        SampleReports.only(
            Health.DEGRADED,
            List.of(),
            List.of(
                finding("a", "Power off", "Delete a"),
                finding("b", "Power off", "Delete b"),
                finding("c", "Power off", "Delete b")));

    assertThat(terminal(report, 100))
        .containsOnlyOnce("The disk is full")
        .containsSubsequence(
            "- Power off", "- Delete a", "- Step 1 of the fix above", "- Delete b", "- As above")
        .containsOnlyOnce("Power off");
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 60, 80})
  void proseWrapsToTheWidthAndACommandStaysWhole(int width) {
    Report report =
        SampleReports.only(
            Health.DEGRADED,
            List.of(),
            List.of(
                finding(
                    "many words ".repeat(30), "some prose ".repeat(20) + "like so: " + COMMAND)));

    assertThat(terminal(report, width).lines().filter(line -> line.length() > width))
        .singleElement()
        .asString()
        .endsWith("  " + COMMAND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Look at it: oc get pods -A                | Look at~it:~oc get pods -A
      Run oc adm uncordon a, then wait          | Run~oc adm uncordon a, then wait
      Check: dig a.example.com                  | Check:~dig a.example.com
      Check: sometool list --all                | Check:~sometool list --all
      See `hcp-reconciler history` for the rest | See~`hcp-reconciler history`~for the~rest
      The aws account is full: ask for more     | The aws~account~is full:~ask for~more
      """)
  void aCommandIsKnownByItsProgramOrItsFlags(String text, String lines) {
    assertThat(String.join("~", Wrapping.lines(text, 8))).isEqualTo(lines);
  }

  static String terminal(Report report, int width) {
    NextStep next = new NextStep(Path.of("out"), id -> List.of(), List.of(), false);
    return TextReport.render(next.addTo(report), Ansi.NONE, width, next);
  }

  private static Finding finding(String message, String... instructions) {
    return new Finding(
        message,
        SampleReports.STUCK,
        Severity.ERROR,
        new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "a", "b"),
        null,
        message,
        List.of("The disk is full"),
        List.of(),
        null,
        null,
        Remedy.manual("Mend it", List.of(instructions)),
        null);
  }
}
