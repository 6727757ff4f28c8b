package io.hcpreconciler.rules.custom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.config.Configs;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

class CustomRuleTest {
  private static final Resource POOL =
      Snapshots.resource(
          Api.MANAGEMENT,
          Kind.NODE_POOL,
          """
          metadata: {name: workers, namespace: clusters, labels: {env: prod}}
          spec: {replicas: 2, paused: null, zones: [a, b], management: {autoRepair: false}}
          """);
  private static final Cluster CLUSTER = Snapshots.hosted().with(Input.NODE_POOLS, List.of(POOL));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          object.spec.replicas >= 2                           | pass
          object.spec.replicas >= 2.5                         | finding
          object.spec.management.autoRepair                   | finding
          object.spec.zones.all(z, z.matches('^[ab]$'))       | pass
          object.spec.zones.map(z, z.upperAscii()) == ['A']   | finding
          has(object.spec.paused)                             | finding
          object.spec.?autoScaling.min.orValue(0) > 0         | finding
          cluster.id == 'clusters/demo' && cluster.type == 'hosted' | pass
          now == timestamp('2026-01-05T03:00:00Z')            | pass
          now - timestamp('2026-01-01T00:00:00Z') < duration('24h') | finding
          object.spec.autoScaling.min > 0                     | unchecked
          object.spec.replicas                                | unchecked
          object.spec.replicas / 0 == 1                       | unchecked
          """)
  void falseIsAFindingAndAnErrorIsUncheckedRatherThanClean(String expression, String expected) {
    ClusterReport report = examine("NodePool", expression, "");

    assertThat(report.findings()).hasSize(expected.equals("finding") ? 1 : 0);
    assertThat(report.unchecked()).hasSize(expected.equals("unchecked") ? 1 : 0);
  }

  @Test
  void aFindingCarriesTheTeamsWords() {
    Finding finding =
        examine("NodePool", "object.spec.replicas > 2", "severity: error\n  fix: Add one")
            .findings()
            .get(0);

    assertThat(finding)
        .extracting(
            Finding::rule, Finding::severity, Finding::message, Finding::object, Finding::remedy)
        .containsExactly(
            "custom/mine",
            Severity.ERROR,
            "too small",
            POOL.ref(),
            Remedy.manual("Add one", List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      object.metadata.name + ' has ' + string(object.spec.replicas) | workers has 2 | Not true of
      'at ' + string(now)                      | at 2026-01-05T03:00:00Z | Not true of
      object.spec.missing                      | too small | messageExpression failed
      object.spec.replicas                     | too small | it gave no string
      ' '                                      | too small | an empty string
      'a\\nb'                                  | too small | several lines
      string('managedFields' in object.metadata) | too small | cannot see 'managedFields'
      """)
  void aMessageExpressionChangesTheMessageAndNeverTheFinding(
      String expression, String message, String evidence) {
    ClusterReport report = examine("NodePool", "false", "messageExpression: |\n    " + expression);

    Finding finding = report.findings().get(0);
    assertThat(finding.message()).isEqualTo(message);
    assertThat(finding.evidence()).last().asString().contains(evidence);
    assertThat(finding.fingerprint())
        .isEqualTo(examine("NodePool", "false", "").findings().get(0).fingerprint());
    assertThat(report.unchecked()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1 + 1, expected type 'string'",
    "object.spec.containers[0].env[0].value, cannot see 'env'"
  })
  void aMessageExpressionThatCanNeverWorkIsRefused(String expression, String cause) {
    assertThatThrownBy(() -> examine("Pod", "false", "messageExpression: " + expression))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("checks[0].messageExpression", cause);
  }

  @Test
  void whenLimitsACheckToSomeObjects() {
    assertThat(
            examine("NodePool", "false", "when: object.metadata.labels.env == 'prod'").findings())
        .hasSize(1);
    assertThat(
            examine("NodePool", "false", "when: object.metadata.labels.env == 'test'").findings())
        .isEmpty();
  }

  @Test
  void aCheckWhoseObjectsWereNotReadIsUnchecked() {
    assertThat(examine("Node", "true", "").unchecked())
        .extracting(Unchecked::rule)
        .containsExactly("custom/mine");
  }

  static Stream<String> costly() {
    return Stream.of(
        "[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(9) + "x >= 0" + ")".repeat(9),
        "['ab']" + ".map(s, s + s)".repeat(40) + ".size() > 0",
        "[b'ab']" + ".map(s, s + s)".repeat(40) + ".size() > 0",
        "[[1]]" + ".map(l, l + l)".repeat(40) + ".size() > 0 || true",
        "[object]" + ".map(l, dyn([l, l]))".repeat(40) + ".all(l, l == l)");
  }

  @ParameterizedTest
  @MethodSource("costly")
  void aCheckThatCostsTooMuchIsStoppedAndUnchecked(String expression) {
    assertThat(examine("NodePool", expression, "").unchecked())
        .singleElement()
        .extracting(Unchecked::reason)
        .asString()
        .containsAnyOf("cost limit", "budget");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          object.spec.replicas >                             | the CEL does not compile
          self.spec.replicas > 1                             | the CEL does not compile: undeclared reference to 'self'
          1 + 1                                              | the CEL does not compile: expected type 'bool'
          object.spec.containers.all(c, has(c.livenessProbe)) | checks cannot see 'livenessProbe'
          """)
  void anExpressionThatCanNeverWorkIsRefusedWithItsPlace(String expression, String cause) {
    assertThatThrownBy(() -> examine("Pod", expression, ""))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("config.yaml:6: checks[0].expression: " + cause);
  }

  @Test
  void aLabelThatIsNamedLikeADroppedFieldMayBeUsed() {
    assertThat(UnseenFields.selectedIn("object.metadata.labels.env == 'a.env'", Kind.POD))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      object.spec.containers.all(c, !has(c.tty))          | finding
      object.spec.containers.all(c, !has(c.resizePolicy)) | finding
      object.spec.containers.all(c, !has(c.stdin))        | pass
      object.spec.containers.all(c, !('env' in c))        | unchecked
      object.spec.containers.all(c, !c[?"env"].hasValue()) | unchecked
      !('kubectl.kubernetes.io/last-applied-configuration' in object.metadata.annotations) | unchecked
      'env' in object.metadata.labels && object.metadata.labels['env'] == 'prod' | pass
      object.spec.containers.all(c, c.name in ['env'])    | pass
      """)
  void aCheckNeverPassesForWantOfAFieldThatWasDropped(String expression, String verdict) {
    ObjectNode pod =
        Snapshots.json(
            """
            metadata: {name: a, labels: {env: prod}, annotations: {kubectl.kubernetes.io/last-applied-configuration: x}}
            spec: {containers: [{name: env, tty: true, resizePolicy: [], env: [{name: A, value: secret}]}]}
            """);
    Resource read = new Resource(Api.MANAGEMENT, Input.CONTROL_PLANE_PODS.trim(pod));

    ClusterReport report =
        examine(CLUSTER.with(Input.CONTROL_PLANE_PODS, List.of(read)), "Pod", expression, "");

    assertThat(read.json().toString()).doesNotContain("secret");
    assertThat(
            !report.findings().isEmpty()
                ? "finding"
                : report.unchecked().isEmpty() ? "pass" : "unchecked")
        .isEqualTo(verdict);
  }

  private ClusterReport examine(String kind, String expression, String more) {
    return examine(CLUSTER, kind, expression, more);
  }

  private ClusterReport examine(Cluster cluster, String kind, String expression, String more) {
    String yaml =
        """
        checks:
        - name: mine
          kind: %s
          message: too small
          expression: |
            %s
          %s
        """
            .formatted(kind, expression, more);
    return Catalog.rulebook(Configs.load(folder, yaml).policy())
        .only(List.of("custom"))
        .examine(cluster, Snapshots.NOW);
  }
}
