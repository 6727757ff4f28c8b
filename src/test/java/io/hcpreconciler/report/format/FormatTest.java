package io.hcpreconciler.report.format;

import static io.hcpreconciler.report.SampleReports.HOSTILE;
import static io.hcpreconciler.report.SampleReports.fleet;
import static io.hcpreconciler.report.SampleReports.pinnedClusters;
import static io.hcpreconciler.report.SampleReports.rebooted;
import static io.hcpreconciler.report.SampleReports.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Document;
import tools.jackson.databind.JsonNode;

class FormatTest {
  @ParameterizedTest
  @EnumSource
  void noFormatPassesOnControlCharacters(Format format) {
    assertThat(
            written(format, fleet(HOSTILE)) + written(format, SampleReports.lostNode(2, HOSTILE)))
        .doesNotContain("\u001b", "\u0000", "\u202e", "\ud800");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      HTML       | <span class="badge progressing">progressing</span>
      MARKDOWN   | ### a/b (progressing, no findings)
      JUNIT      | <property name="health" value="progressing"/>
      SARIF      | "health" : "progressing"
      PROMETHEUS | cluster_health{target_cluster="a/b",management="https://hub:6443",health="progressing"} 1
      """)
  void everyFormatHasTheHealthOfAClusterWithoutFindings(Format format, String expected) {
    assertThat(written(format, SampleReports.only(Health.PROGRESSING, List.of(), List.of())))
        .contains(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"HTML", "MARKDOWN", "JUNIT"})
  void anIncidentComesFirstAndOnceAndLeavesOtherFindingsAsTheyAre(Format format) {
    assertThat(written(format, SampleReports.lostNode(11, "")))
        .containsSubsequence(
            "Management node hub-1 is gone", "Power it on", "a/c10", "Drop the selector")
        .containsOnlyOnce("Last seen at noon")
        .containsOnlyOnce("Power it on");
  }

  @Test
  void programsGetAnIncidentBesideItsFindings() {
    Report report = SampleReports.lostNode(3, "");
    String id = report.incidents().get(0).id();
    JsonNode sarif = Json.mapper().readTree(written(Format.SARIF, report)).at("/runs/0");

    assertThat(Json.text(sarif, "/properties/incidents/0/id")).isEqualTo(id);
    assertThat(Json.list(sarif, "/results"))
        .filteredOn(result -> Json.text(result, "/properties/incident").equals(id))
        .hasSize(21);
    assertThat(written(Format.PROMETHEUS, report).lines())
        .contains(
            "hcp_reconciler_incidents 1",
            "hcp_reconciler_incident_clusters{incident=\""
                + id
                + "\",management=\"https://hub:6443\",severity=\"error\",kind=\"Node\"} 3");
  }

  /** The cause is an error, and its symptom, "it waits", a warning. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HTML       | title="warning">symptom</span> it waits | title="cured">symptom</span> it waits
          MARKDOWN   | **warning**: it waits | **cured**: it waits
          JUNIT      | >warning: it waits    | <system-out>cured: it waits
          SARIF      | a/b: it waits         | "results" : [ ]
          PROMETHEUS | role="symptom"} 1     | outcome="cured"} 1
          """)
  void aSymptomIsCuredWithItsCause(Format format, String open, String cured) {
    assertThat(written(format, rebooted(Remedy.Outcome.NOT_CURED)))
        .contains(open)
        .doesNotContain(cured);
    assertThat(written(format, rebooted(Remedy.Outcome.CURED)))
        .contains(cured)
        .doesNotContain(open, "error: it", "**error**", "badge error");
  }

  @Test
  void theTerminalShowsASymptomAsCuredWithItsCause() {
    assertThat(terminal(rebooted(Remedy.Outcome.NOT_CURED)))
        .contains("error    it crash-loops\n", "causes   it waits\n");
    assertThat(terminal(rebooted(Remedy.Outcome.CURED)))
        .contains("cured    it crash-loops\n", "caused   it waits (cured)\n")
        .doesNotContain("hcp-reconciler apply");
  }

  @ParameterizedTest
  @EnumSource(names = "PROMETHEUS", mode = EnumSource.Mode.EXCLUDE)
  void aStepIsShownByItsOwnVerb(Format format) {
    assertThat(written(format, fleet("")))
        .contains("Evict Pod ns/apiserver-x7k2p", "Patch IngressController ingress/default");
    assertThat(written(format, SampleReports.undisruptable()))
        .contains("Delete Pod ns/apiserver-x7k2p")
        .doesNotContain("Evict", "--allow");
  }

  @Test
  void theTerminalShowsAStepByItsOwnVerb() {
    assertThat(terminal(fleet("")))
        .contains(
            "evict    Pod ns/apiserver-x7k2p\n",
            "patch    IngressController ingress/default, in the guest\n");
    assertThat(terminal(SampleReports.undisruptable()))
        .contains("delete   Pod ns/apiserver-x7k2p\n", "--delete-unready")
        .doesNotContain("evict", "--allow");
  }

  @Test
  void theCommandForAStepWithNoFlagOfItsOwnAllowsItsRule() {
    Report approval =
        SampleReports.reviewing(request -> new Step.Approve(request, "uid", "worker-1", false));

    assertThat(terminal(approval)).contains("--cluster a/b --allow recovery/pod-stuck\n");
  }

  @Test
  void hostileTextAddsNoElementOrAttributeToThePage() {
    assertThat(tags(written(Format.HTML, fleet(HOSTILE))))
        .isEqualTo(tags(written(Format.HTML, fleet("x\nx"))));
    assertThat(tags(written(Format.HTML, SampleReports.lostNode(2, HOSTILE))))
        .isEqualTo(tags(written(Format.HTML, SampleReports.lostNode(2, "x\nx"))));
  }

  @Test
  void thePagesPolicyAllowsItsOwnStyleAndScriptAndNothingElse() {
    String page = written(Format.HTML, fleet(""));

    assertThat(page)
        .contains(
            "default-src 'none'; style-src "
                + hashOf("style", page)
                + "; script-src "
                + hashOf("script", page)
                + ";");
    assertThat(tags(page)).noneMatch(tag -> tag.contains(" style=") || tag.contains(" src="));
  }

  @Test
  void thePageShowsCausesWithTheirSymptomsNodesAndDiff() {
    assertThat(written(Format.HTML, fleet("")))
        .containsSubsequence(
            "broken.yaml:3: not YAML",
            "<h3>a/dark</h3>",
            "1 rule not checked: no answer",
            "<h3>a/hopeless</h3>",
            "it crash-loops",
            "not-cured: watched",
            "class=\"symptom\"",
            "it waits",
            "<h3>a/pinned</h3>",
            "node taken",
            "worker-1",
            "node refused",
            "worker-2",
            "not selected",
            "<del>- kubernetes.io/hostname: worker-1",
            "2 errors and 1 warning in 6 clusters; 2 could not be read")
        .containsOnlyOnce("not selected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors, ' ', /*/@skipped) | 20 3 2 4
          concat(count(//testcase), ' ', count(//failure), ' ', count(//error), ' ', count(//skipped)) | 20 3 2 4
          //testsuite[@name='a/hopeless']/*[@name='recovery/pod-stuck']/failure/@message | it crash-loops
          count(//testsuite[@name='a/cured' or @name='a/waived']//failure) | 0
          count(//testsuite[@name='a/dark']//error) | 1
          count(//testcase[@name='topology/machines']) | 0
          """)
  void junitHasASuiteForEachClusterAndACaseForEachRuleThatApplies(String xpath, String expected)
      throws Exception {
    byte[] xml = written(Format.JUNIT, fleet(HOSTILE)).getBytes(UTF_8);
    Document parsed =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml));

    assertThat(XPathFactory.newInstance().newXPath().evaluate(xpath, parsed)).isEqualTo(expected);
  }

  @Test
  void sarifHasAResultForOpenFindingsOnlyWithRelativeAddresses() throws IOException {
    StringWriter sarif = new StringWriter();
    SarifReport.write(fleet("{0}"), Path.of("/repo"), sarif);
    JsonNode run = Json.mapper().readTree(sarif.toString()).at("/runs/0");

    assertThat(Json.list(run, "/results"))
        .extracting(
            r -> Json.text(r, "/partialFingerprints/hcpReconciler~1v1"),
            r -> Json.text(r, "/level"),
            r -> r.has("suppressions"))
        .containsExactly(
            tuple("00000000000b", "error", false),
            tuple("00000000000c", "warning", false),
            tuple("00000000000a", "error", false));
    assertThat(Json.list(run, "/properties/waived"))
        .extracting(
            r -> Json.text(r, "/partialFingerprints/hcpReconciler~1v1"), r -> r.has("suppressions"))
        .containsExactly(tuple("00000000000d", true));
    assertThat(run.at("/results/2/locations/0/physicalLocation"))
        .isEqualTo(
            Snapshots.json(
                "{artifactLocation: {uri: my%20fleet/a%231.yaml}, region: {startLine: 12}}"));
    assertThat(Json.text(run, "/results/2/message/text"))
        .startsWith("a/pinned{{0}}: 2 routers are pinned");
    assertThat(Json.text(run, "/invocations/0/executionSuccessful")).isEqualTo("false");
  }

  @Test
  void markdownKeepsHostileTextFromBecomingMarkupOrAMention() {
    String outsideDiffs =
        written(Format.MARKDOWN, fleet(HOSTILE)).replaceAll("(?ms)^(`{6})diff$.*?^\\1$", "");

    assertThat(outsideDiffs)
        .contains("\\<script\\>", "\\[a\\](https\\://a.example)")
        .doesNotContain("<script>", "@here", "\n# ", "```");
  }

  @Test
  void markdownForALargeFleetFitsInOneCommentAndSaysThatItIsCut() {
    assertThat(written(Format.MARKDOWN, pinnedClusters(500)))
        .hasSizeLessThan(65_536)
        .contains(
            "500 errors",
            "```diff\n@@ spec.selector @@\n  os: linux\n- kubernetes.io/hostname: worker-1\n```",
            "Cut short");
  }

  @Test
  void metricsCountWhatIsOpenAndNameNoPod() {
    String hopeless =
        "{target_cluster=\"a/hopeless\",management=\"https://hub:6443\",rule=\"recovery/pod-stuck\"";
    String metrics = written(Format.PROMETHEUS, fleet("\"\\\n"));

    assertThat(metrics.lines())
        .contains(
            "hcp_reconciler_last_success_timestamp_seconds 1767582002",
            "hcp_reconciler_run_duration_seconds 2.5",
            "hcp_reconciler_findings" + hopeless + ",severity=\"error\",role=\"cause\"} 1",
            "hcp_reconciler_given_up_findings" + hopeless + "} 1")
        .noneMatch(
            line ->
                line.startsWith("hcp_reconciler_findings") && line.matches(".*a/(cured|waived).*"));
    assertThat(metrics).contains("\"a/pinned\\\"\\\\ \"").doesNotContain("x7k2p");
  }

  @Test
  void theExampleAlertsUseOnlyMetricsThatAreWritten() throws IOException {
    String metrics = written(Format.PROMETHEUS, fleet(""));

    assertThat(
            Pattern.compile("hcp_reconciler_\\w+")
                .matcher(Files.readString(Path.of("examples/alerts.yaml")))
                .results())
        .isNotEmpty()
        .allSatisfy(name -> assertThat(metrics).contains("# TYPE " + name.group() + " gauge"));
  }

  private static String terminal(Report report) {
    return TextReportTest.terminal(report, TextReport.USUAL_WIDTH);
  }

  /** The page's tags, without the values of their attributes. */
  private static List<String> tags(String page) {
    return Pattern.compile("<(?:\"[^\"]*\"|[^>\"])*+>")
        .matcher(page)
        .results()
        .map(tag -> tag.group().replaceAll("\"[^\"]*\"", ""))
        .toList();
  }

  private static String hashOf(String tag, String page) {
    String source =
        page.substring(
            page.indexOf("<" + tag + ">") + tag.length() + 2, page.indexOf("</" + tag + ">"));
    return "'sha256-"
        + Base64.getEncoder().encodeToString(Digest.sha256().digest(source.getBytes(UTF_8)))
        + "'";
  }
}
