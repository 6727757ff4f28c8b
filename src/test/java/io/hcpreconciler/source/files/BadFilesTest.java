package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.ingress;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.object;
import static io.hcpreconciler.source.files.Tree.piped;
import static io.hcpreconciler.source.files.Tree.pool;
import static io.hcpreconciler.source.files.Tree.source;
import static io.hcpreconciler.source.files.Tree.unread;
import static io.hcpreconciler.source.files.Tree.workers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.BadInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: Route         | type: route                   | 12 | type is 'route'; did you mean Route?
          type: Route         | type: Ingress                 | 12 | not one of LoadBalancer, NodePort, Route
          Ignition            | Igniton                       | 10 | spec.services[0].service is 'Igniton'; did you mean Ignition?
          Agent               | agent                         | 8  | did you mean Agent?
          services:           | service:                      | 9  | unknown field 'service'; did you mean services?
          - service           | `  service`                   | 9  | spec.services must be a list
          kind: HostedCluster | kind: Hostedcluster           | 2  | did you mean HostedCluster?
          kind: HostedCluster | kind: Ｈｏｓｔｅｄcluster     | 2  | did you mean HostedCluster?
          kind:               | Kind:                         | 2  | did you mean kind?
          kind: HostedCluster | kind:                         | 2  | kind is missing
          openshift.io        | openshift.com                 | 1  | did you mean hypershift.openshift.io/v1beta1?
          v1beta1             | v1beta                        | 1  | did you mean hypershift.openshift.io/v1beta1?
          name: bad           | title: bad                    | 3  | has no metadata.name
          name: bad           | name: 0123                    | 4  | must be text
          name: bad           | name: {{ .Values.name }}      | 4  | unrendered template
          name: bad           | name: "{{ name }}"            | 4  | unrendered template
          type: Agent         | type: ${PLATFORM}             | 8  | unrendered template
          spec:               | {{- if .Values.spec }};spec:  | 6  | unrendered template
          type: Agent         | type: Agent;    type: AWS     | 9  | repeated (duplicate key): type
          spec:               | kind: Secret;spec:            | 6  | a --- line may be missing
          """)
  void aMistakeGetsItsFileLineAndCauseAndOtherFilesAreStillChecked(
      String right, String wrong, int line, String cause) {
    String bad = hosted("ns", "bad").replace(right, wrong.replace(';', '\n'));
    FileSource source =
        new Tree().with("bad.yaml", bad).with("good.yaml", hosted("ns", "good")).readFrom(folder);
    String start = folder + "/bad.yaml:" + line + ": ";

    assertThat(ids(source)).containsExactly("ns/good");
    assertThat(unread(source)).singleElement().asString().startsWith(start).contains(cause);
    assertThatThrownBy(source(folder.resolve("bad.yaml"))::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(start)
        .hasMessageContaining(cause);
  }

  @Test
  void aValueThatIsMerelyNewIsNoMistake() {
    String newPlatform = hosted("ns", "a").replace("Agent", "Nutanix");
    String stored =
        hosted("ns", "b").replace("Route", "Gateway").replace("spec:", "  uid: u\nspec:");

    assertThat(ids(piped(newPlatform, stored))).containsExactly("ns/a", "ns/b");
  }

  @Test
  void aBrokenDocumentCostsNoOtherInItsFile() {
    FileSource source = piped(hosted("ns", "a"), "a: [\n", hosted("ns", "b"));

    assertThat(ids(source)).containsExactly("ns/a", "ns/b");
    assertThat(unread(source)).singleElement().asString().contains("not valid YAML");
  }

  @Test
  void aTemplateIsNamedOnceHoweverManyDocumentsItHas() {
    String template = hosted("ns", "{{ name }}");

    assertThat(unread(piped(hosted("ns", "a"), template, "{% if x %}\n" + template, template)))
        .hasSize(1);
  }

  @Test
  void anUnreadNodePoolLeavesOnlyItsOwnClusterIncomplete() {
    FileSource source =
        piped(
            hosted("ns", "a"),
            hosted("ns", "b"),
            pool("ns", "a-1", "a"),
            pool("ns", "b-1", "b"),
            pool("", "b-2", "b").replace("2\n", "'2'\n"));

    assertThat(unread(source))
        .singleElement()
        .asString()
        .contains("spec.replicas must be a whole number");
    assertThat(held(load(source, "ns/a"), Input.NODE_POOLS)).isEqualTo("[a-1]");
    assertThat(held(load(source, "ns/b"), Input.NODE_POOLS)).isEqualTo("failed");
  }

  @Test
  void aListThatIsCutOffGivesNoneOfItsItems() {
    String nodes = YamlReader.parse(workers("a", "b", "c")).toPrettyString();
    FileSource source =
        new Tree()
            .with("ingress.yaml", ingress("default"))
            .with("nodes.json", nodes.substring(0, nodes.indexOf("\"c\"")))
            .readFrom(folder);

    assertThat(held(load(source, "cluster"), Input.NODES)).isEqualTo("absent");
    assertThat(unread(source)).singleElement().asString().contains("nodes.json:", "cut off");
  }

  @Test
  void ofTwoDifferingCopiesTheFullerIsCheckedAndBothAreNamed() {
    String patch = object(Kind.HOSTED_CLUSTER, "ns", "a", "spec: {fips: true}\n");
    FileSource source =
        new Tree()
            .with("a-patch.yaml", patch)
            .with("base/a.yaml", hosted("ns", "a"))
            .readFrom(folder);

    assertThat(load(source, "ns/a").hostedCluster().orElseThrow().platformType())
        .isEqualTo("Agent");
    assertThat(unread(source))
        .singleElement()
        .asString()
        .startsWith(
            folder
                + "/a-patch.yaml:1: HostedCluster ns/a differs from its copy at "
                + folder
                + "/base/a.yaml:1");
  }

  @Test
  void aBrokenLinkIsNamed() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), Path.of("gone.yaml"));

    assertThat(unread(new Tree().with("good.yaml", hosted("ns", "good")).readFrom(folder)))
        .containsExactly(link + ": it is a broken link");
  }

  @Test
  void aBrokenSecretIsNotQuoted() {
    assertThatThrownBy(
            piped("apiVersion: v1\nkind: Secret\nstringData:\n  key: *s3cret\n")::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("<stdin>:4: ")
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing\n", "just words", "replicas: 3\n", "[1, 2]"})
  void inputWithoutKubernetesObjectsIsRefused(String text) {
    assertThatThrownBy(piped(text)::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessage("<stdin>: no Kubernetes objects found");
  }

  @Test
  void aMissingPathAnEmptyFolderAndABadGlobAreRefusedOnlyWhenAsked() {
    FileSource missing = source(folder.resolve("gone"));

    assertThatThrownBy(missing::identity)
        .isInstanceOf(BadInput.class)
        .hasMessage(folder + "/gone: no such file or folder");
    assertThatThrownBy(source(folder)::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("no Kubernetes objects");
    assertThatThrownBy(new Tree().readFrom(folder, "[")::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("--exclude [");
  }

  @Test
  void objectsBeyondTheHeapsShareAreRefusedRatherThanCrashing() {
    String nodes = workers(IntStream.range(0, 400).mapToObj(i -> "n" + i).toArray(String[]::new));
    Function<Long, FileSource> within =
        heap ->
            new FileSource(
                List.of("-"),
                List.of(),
                new ByteArrayInputStream(nodes.getBytes(UTF_8)),
                null,
                Clock.systemUTC(),
                heap,
                "");

    assertThatThrownBy(within.apply(100_000L)::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("raise -Xmx");
    assertThat(held(load(within.apply(1_000_000L), "cluster"), Input.NODES)).isEqualTo("failed");
    assertThat(load(within.apply(10_000_000L), "cluster").all(Input.NODES)).hasSize(400);
  }
}
