package io.hcpreconciler.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** {@code explain} on files. The time is always noon on 5 January. */
class ExplainTest {
  private static final String CLUSTER =
      """
      apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
      metadata:
        name: shop
        namespace: clusters
        uid: u1
        creationTimestamp: '2026-01-04T20:00:00Z'
        managedFields:
        - {manager: argocd, time: '2026-01-05T09:00:00Z', fieldsV1: {'f:spec': {'f:release': {}}}}
        - {manager: reporter, time: '2026-01-05T09:01:00Z', subresource: status, fieldsV1: {'f:status': {}}}
      spec: {platform: {type: None}}
      status:
        conditions: [{type: OfTheInstall, status: 'True', lastTransitionTime: '2026-01-04T20:20:00Z'}]
        version:
          history:
          - {state: Completed, version: 4.18.2, startedTime: '2026-01-05T09:00:05Z', completionTime: '2026-01-05T09:30:00Z'}
          - {state: Completed, version: 4.18.1, startedTime: '2026-01-04T20:10:00Z', completionTime: '2026-01-04T20:30:00Z'}
      """;

  private final InProcess cli = new InProcess();

  static Stream<Arguments> happenings() {
    return Stream.of(
        arguments("", "09:00:00 shop Changed by argocd, which manages spec.release"),
        arguments("", "09:00:05 shop Began to roll out release 4.18.2"),
        arguments(
            replicaSet(1, "a", "2026-01-01T00:00:00Z") + replicaSet(2, "b", "2026-01-05T10:00:00Z"),
            "10:00:00 oauth Rollout of ReplicaSet oauth-2, revision 2: image b (was a); change-cause: CHG-2"),
        arguments(
            pod("a", "Error") + pod("b", "Error"),
            "11:00:00 a Container main last ended with exit code 255 (Error), and has had 3 restarts (also b)"),
        arguments(
            pod("a", "Unknown") + node("host-1") + node("host-2"),
            "11:00:00 host-1 Restarted, as containers that ended with it show"),
        arguments(
            pod("a", "Error") + node("host-1") + node("host-2"),
            "11:01:00 host-1 Ready=True: it is back, as after a restart"),
        arguments(
            event("clusters-shop", "Pod", "a", "Warning", "Unhealthy", "probe failed"),
            "10:30:00 a Warning Unhealthy: probe failed (9 times until 2026-01-05T11:30:00Z)"),
        arguments(
            event("clusters-shop", "Pod", "a", "Normal", "Killing", "Stopping"),
            "10:30:00 a Event Killing: Stopping (9 times until 2026-01-05T11:30:00Z)"),
        arguments(
            event("clusters", "HostedCluster", "shop", "Warning", "ReconcileError", "failed"),
            "10:30:00 shop Warning ReconcileError: failed (9 times until 2026-01-05T11:30:00Z)"));
  }

  @ParameterizedTest
  @MethodSource("happenings")
  void theTimelineTellsOfEachKindOfChangeOldestFirst(String objects, String line)
      throws IOException {
    JsonNode timeline = explain(objects, "shop", "-o", "json").json().path("timeline");

    assertThat(timeline.valueStream().map(each -> each.path("time").asString())).isSorted();
    assertThat(
            timeline
                .valueStream()
                .map(
                    each ->
                        String.join(
                            " ",
                            each.path("time").asString().substring(11, 19),
                            each.at("/object/name").asString(),
                            each.path("what").asString())))
        .contains(line);
  }

  @Test
  void itLeavesOutTheInstallRoutineAndOtherClusters() throws IOException {
    String objects =
        event("clusters-shop", "Pod", "a", "Normal", "Pulled", "routine")
            + event("clusters", "HostedCluster", "other", "Warning", "ReconcileError", "foreign");

    assertThat(explain(objects, "shop").stdout())
        .contains("Completed release 4.18.2")
        .doesNotContain("OfTheInstall", "routine", "foreign", "reporter");
  }

  @ParameterizedTest
  @CsvSource({
    "2d, 2026-01-03T12:00:00Z, true",
    "2026-01-04, 2026-01-04T00:00:00Z, true",
    "2026-01-05T10:00:00+02:00, 2026-01-05T08:00:00Z, false"
  })
  void sinceCountsFromTheFilesOwnTime(String since, String start, boolean showsInstall)
      throws IOException {
    JsonNode json = explain("", "shop", "--since", since, "-o", "json").json();

    assertThat(json.path("since").asString()).isEqualTo(start);
    assertThat(json.path("timeline").toString().contains("OfTheInstall")).isEqualTo(showsInstall);
  }

  @Test
  void aFloodIsCutButKeepsTheChangesAndSinceShowsAll() throws IOException {
    String flood =
        IntStream.range(0, 150)
            .mapToObj(i -> event("clusters-shop", "Pod", "a", "Warning", "Reason" + i, "failed"))
            .collect(Collectors.joining());

    JsonNode usual = explain(flood, "shop", "-o", "json").json();
    JsonNode all =
        explain(flood, "shop", "-o", "json", "--since", usual.path("since").asString()).json();

    assertThat(usual.path("timeline").size()).isEqualTo(100);
    assertThat(usual.path("timeline").toString()).contains("argocd");
    assertThat(all.path("timeline").size())
        .isEqualTo(100 + usual.path("leftOut").asInt())
        .isGreaterThan(150);
  }

  @ParameterizedTest
  @CsvSource({"text, <b>[x](y)|", "markdown, \\<b\\>\\[x\\](y)\\|", "json, <b>[x](y)|"})
  void whatAClusterSaysStaysTextAndLosesItsCredentials(String form, String shown)
      throws IOException {
    String message = "\"<b>[x](y)|\\e[2J\\n# https://bob:hunter2@proxy\"";

    assertThat(
            explain(
                    event("clusters-shop", "Pod", "a", "Warning", "Odd", message),
                    "shop",
                    "-o",
                    form)
                .stdout())
        .contains(shown)
        .doesNotContain("\033", "\n# ", "hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop                       | 'shop' fits 2 clusters: clusters/shop and other/shop; give the namespace too
          shoe                       | there is no cluster 'shoe' among clusters/shop and other/shop
          shop -n none               | there is no cluster 'shop'
          other/shop --since soon    | --since takes a duration
          other/shop --since 2027-01-01 | is in the future
          other/shop -o html         | is not one of text, json, markdown
          """,
      quoteCharacter = '"')
  void badInputIsRefusedWithItsCause(String words, String error) throws IOException {
    Result result =
        explain(
            "---\n" + CLUSTER.replace("namespace: clusters", "namespace: other"),
            words.split(" ", -1));

    assertThat(result.expectExit(2).stderr()).contains(error);
  }

  @Test
  void itFindsWhatAPlanFindsExitsAsItDoesAndKeepsNoState() {
    JsonNode planned =
        cli.plan(
                "--from",
                "examples/fleet",
                "--cluster",
                "clusters/pinned",
                "--state",
                cli.state().toString())
            .json();
    FileUtils.deleteQuietly(cli.state().toFile());

    JsonNode explained =
        cli.run(
                "explain",
                "pinned",
                "--from",
                "examples/fleet",
                "-o",
                "json",
                "--fail-on",
                "error",
                "--state",
                cli.state().toString())
            .expectExit(1)
            .json();

    assertThat(explained.at("/cluster/findings"))
        .isNotEmpty()
        .isEqualTo(planned.at("/clusters/0/findings"));
    assertThat(cli.state()).doesNotExist();
  }

  @Test
  void aStateThatCannotBeReadIsSaidSoAndLeftAsItIs() throws IOException {
    Path file =
        Files.writeString(Files.createDirectories(cli.state()).resolve("state.mv.db"), "junk");

    assertThat(explain("", "shop", "--state", cli.state().toString()).expectExit(0).stdout())
        .contains("Not read: our own writes", "argocd");
    assertThat(file).hasContent("junk");
    assertThat(cli.state().toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"text, 'unread   b/main'", "markdown, 'Not read: b/main'", "json, '\"failure\"'"})
  void itQuotesTheTellingLineOfALogAndNamesOneThatIsMissing(String form, String missing)
      throws IOException {
    Path logs = cli.folder().resolve("management/namespaces/clusters-shop/pods/a/main/main/logs");
    Files.writeString(
        Files.createDirectories(logs).resolve("previous.log"),
        "I0105 10:59:58.000000 1 main.go:1] warming up\nF0105 10:59:59.000000 1 main.go:2] no widget\033[2J\n");
    String crashing =
        (pod("a", "Error") + pod("b", "Error"))
            .replace("spec: {", "spec: {containers: [{name: main}], ")
            .replace(
                "status:\n",
                "status:\n  phase: Running\n  conditions: [{type: Ready, status: 'False', lastTransitionTime: '2026-01-05T11:00:00Z'}]\n")
            .replace(
                "restartCount: 3",
                "restartCount: 3\n    state: {waiting: {reason: CrashLoopBackOff}}");

    assertThat(explain(crashing, "shop", "-o", form).expectExit(0).stdout())
        .contains("F0105 10:59:59.000000 1 main.go:2] no widget", missing)
        .doesNotContain("warming up", "\033");
    assertThat(explain(crashing, "shop", "-o", form, "--logs", "none").stdout())
        .doesNotContain("widget");
  }

  private Result explain(String objects, String... words) throws IOException {
    Path folder = Files.createDirectories(cli.folder().resolve("management"));
    Files.writeString(folder.resolve("all.yaml"), CLUSTER + objects);
    return cli.run(
        Stream.concat(
                Stream.of("explain", "--from", folder.toString(), "--now", "2026-01-05T12:00:00Z"),
                Stream.of(words))
            .toArray(String[]::new));
  }

  private static String replicaSet(int revision, String image, String made) {
    return """
    ---
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: oauth-%1$d
      namespace: clusters-shop
      creationTimestamp: '%3$s'
      ownerReferences: [{kind: Deployment, name: oauth}]
      annotations: {deployment.kubernetes.io/revision: '%1$d', kubernetes.io/change-cause: CHG-%1$d}
    spec: {template: {spec: {containers: [{name: main, image: %2$s}]}}}
    """
        .formatted(revision, image, made);
  }

  private static String pod(String name, String reason) {
    return """
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: %s, namespace: clusters-shop}
    spec: {nodeName: host-1}
    status:
      containerStatuses:
      - name: main
        restartCount: 3
        lastState: {terminated: {exitCode: 255, reason: %s, finishedAt: '2026-01-05T11:00:00Z'}}
    """
        .formatted(name, reason);
  }

  private static String node(String name) {
    return """
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: %s}
    status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-05T11:01:00Z'}]}
    """
        .formatted(name);
  }

  private static String event(
      String namespace, String kind, String name, String type, String reason, String message) {
    return """
    ---
    apiVersion: v1
    kind: Event
    metadata: {name: %3$s.%5$s, namespace: %1$s}
    involvedObject: {kind: %2$s, name: %3$s, namespace: %1$s}
    type: %4$s
    reason: %5$s
    message: %6$s
    count: 9
    firstTimestamp: '2026-01-05T10:30:00Z'
    lastTimestamp: '2026-01-05T11:30:00Z'
    """
        .formatted(namespace, kind, name, type, reason, message);
  }
}
