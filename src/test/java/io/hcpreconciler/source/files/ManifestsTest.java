package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.CLOCK;
import static io.hcpreconciler.source.files.Tree.contents;
import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.list;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.object;
import static io.hcpreconciler.source.files.Tree.piped;
import static io.hcpreconciler.source.files.Tree.pool;
import static io.hcpreconciler.source.files.Tree.source;
import static io.hcpreconciler.source.files.Tree.unread;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
  private static final String SECRET =
      "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {key: czNjcmV0}\n";

  @TempDir Path folder;

  @Test
  void renderedOutputGivesTheClusterAndItsPoolsAndNothingElse() {
    FileSource source =
        piped(
            "",
            SECRET,
            "# Source: chart/hc.yaml\n" + hosted("team", "a"),
            pool("team", "a-1", "a"),
            "");

    Cluster cluster = load(source, "team/a");
    assertThat(ids(source)).containsExactly("team/a");
    assertThat(held(cluster, Input.NODE_POOLS)).isEqualTo("[a-1]");
    assertThat(held(cluster, Input.NODES)).isEqualTo("absent");
    assertThat(cluster.toString()).doesNotContain("czNjcmV0");
    assertThat(unread(source)).isEmpty();
  }

  @Test
  void aFieldIsLocatedInItsOwnDocumentOrListItem() {
    String field = "/spec/services/0/servicePublishingStrategy/type";
    FileSource source = piped(SECRET, list(pool("ns", "p", "a"), hosted("ns", "a")));

    Origin origin = load(source, "ns/a").all(Input.HOSTED_CLUSTER).get(0).origin();

    assertThat(origin.start()).isEqualTo(new Location("<stdin>", 16));
    assertThat(origin.locate(field).line()).isEqualTo(27);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-32LE, true"})
  void filesSavedOnWindowsReadTheSame(String charset, boolean marked) {
    String yaml = "# für\n" + hosted("ns", "a") + "---\n" + pool("ns", "p", "a");
    String json = YamlReader.parse(hosted("ns", "a")).toPrettyString();
    Encoding encoding = new Encoding(Charset.forName(charset), marked);

    for (String text : List.of(yaml, json)) {
      assertThat(contents(piped(encoding.encode(text.replace("\n", "\r\n")))))
          .isEqualTo(contents(piped(text)))
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'apiVersion': 'v1', 'kind': 'NodeList', 'items': [{%1$s}, {%2$s}]}",
        "{'apiVersion': 'v1', 'items': [{%1$s}, {%2$s}], 'kind': 'NodeList'}",
        "[{%3$s, %1$s}, {%3$s, %2$s}]",
        "{%3$s, %1$s}\n{%3$s, %2$s}",
        "[{'apiVersion': 'v1', 'kind': 'List', 'items': [{%3$s, %1$s}, {%3$s, %2$s}]}]"
      })
  void jsonIsReadAsTheApiServerAndJqWriteIt(String shape) {
    String node = "'metadata': {'name': '%s'}, 'status': {'phase': ''}";
    String json =
        shape.formatted(
            node.formatted("a"), node.formatted("b"), "'apiVersion': 'v1', 'kind': 'Node'");

    Cluster cluster = load(piped(json.replace('\'', '"')), "cluster");

    assertThat(held(cluster, Input.NODES)).isEqualTo("[a, b]");
    assertThat(cluster.all(Input.NODES, Resource::ref))
        .allMatch(ref -> ref.api() == Api.SELF && ref.kind().equals("Node"));
  }

  @Test
  void aClusterWithoutANamespaceIsWhereTheHcpCommandPutsIt() {
    FileSource source =
        piped(hosted("", "a"), pool("", "a-1", "a"), hosted("team", "b"), pool("", "b-1", "b"));

    assertThat(held(load(source, "clusters/a"), Input.NODE_POOLS)).isEqualTo("[a-1]");
    assertThat(held(load(source, "team/b"), Input.NODE_POOLS)).isEqualTo("[b-1]");
  }

  @Test
  void aNodePoolAloneDoesNotProveItsClusterMissing() {
    assertThat(held(load(piped(pool("ns", "p", "a")), "ns/a"), Input.HOSTED_CLUSTER))
        .isEqualTo("absent");
  }

  @Test
  void v1alpha1GainsTheFieldsThatRulesReadAndLosesNone() {
    String cluster = hosted("ns", "a") + "  networking:\n    podCIDR: 10.132.0.0/14\n";
    String pool = pool("ns", "p", "a").replace("replicas", "nodeCount");

    Cluster old = load(piped((cluster + "---\n" + pool).replace("v1beta1", "v1alpha1")), "ns/a");

    Resource hosted = old.all(Input.HOSTED_CLUSTER).get(0);
    assertThat(Json.text(hosted.json(), "/spec/networking/clusterNetwork/0/cidr"))
        .isEqualTo(Json.text(hosted.json(), "/spec/networking/podCIDR"))
        .isEqualTo("10.132.0.0/14");
    assertThat(hosted.origin().locate("/spec/networking/clusterNetwork/0/cidr").line())
        .isEqualTo(14);
    assertThat(new HostedCluster(hosted).hasHighlyAvailableControlPlane()).isFalse();
    assertThat(Json.integer(old.all(Input.NODE_POOLS).get(0).json(), "/spec/replicas")).hasValue(2);
  }

  @Test
  void otherKindsAndEmptyListsAreNoClustersAndNoError() {
    String karpenter = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: p}\n";
    for (FileSource source : List.of(piped(SECRET, karpenter), piped(list()))) {
      assertThat(source.inventory()).isEqualTo(new Inventory(List.of(), List.of()));
    }
  }

  @Test
  void nowIsTheNewestPastTimeOrElseTheClock() {
    String timed =
        hosted("ns", "a")
            + """
              pausedUntil: "2040-01-01T00:00:00Z"
            status:
              expiresAt: "2040-01-01T00:00:00Z"
              conditions:
              - {lastTransitionTime: "2026-01-05T03:00:00Z"}
              - {lastTransitionTime: "2026-01-05T04:30:00+02:00"}
            """;
    String rendered =
        object(Kind.HOSTED_CLUSTER, "ns", "a", "  creationTimestamp: 0001-01-01T00:00:00Z\n");
    Instant given = Instant.parse("2027-01-01T00:00:00Z");
    FileSource told =
        new FileSource(
            List.of("-"),
            List.of(),
            new ByteArrayInputStream(timed.getBytes(UTF_8)),
            given,
            Clock.systemUTC());

    assertThat(load(piped(timed), "ns/a").now()).isEqualTo("2026-01-05T03:00:00Z");
    assertThat(load(piped(rendered), "ns/a").now()).isEqualTo(CLOCK);
    assertThat(load(told, "ns/a").now()).isEqualTo(given);
    assertThat(told.identity()).isNotEqualTo(piped(timed).identity());
  }

  @Test
  void identityFollowsContentsAndExcludesButNotLogs() {
    Tree tree = new Tree().with("a.yaml", hosted("ns", "a"));
    String before = tree.readFrom(folder).identity();

    assertThat(tree.with("a.log", "text").readFrom(folder).identity()).isEqualTo(before);
    assertThat(tree.readFrom(folder, "b.yaml").identity()).isNotEqualTo(before);
    assertThat(tree.with("a.yaml", hosted("ns", "b")).readFrom(folder).identity())
        .isNotEqualTo(before);
  }

  @Test
  void inAFolderWhatIsPlainlyNoManifestIsPassedOver() {
    Tree tree =
        new Tree()
            .with("a.yaml", hosted("ns", "a"))
            .with("play.yml", "- hosts: all\n  vars: {a: {{ b }}}\n");
    Stream.of(
            "README.md",
            "pod.log",
            "kustomization.yaml",
            "values-prod.yaml",
            ".git/x.yaml",
            "._a.yaml",
            "hcp-report/x.yaml",
            "out/patches/n_a-0123456789ab.yaml",
            "dump.tar.gz")
        .forEach(name -> tree.with(name, "a: [\n"));

    FileSource source = tree.readFrom(folder);

    assertThat(ids(source)).containsExactly("ns/a");
    assertThat(unread(source)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b.yaml",
        "b.*",
        "templates",
        "templates/",
        "**/templates/**",
        "chart/templates/*",
        "./chart/**",
        "*.{yml,yaml}"
      })
  void anExcludeMatchesAtAnyDepth(String glob) {
    Tree tree =
        new Tree()
            .with("a.json", hosted("ns", "a"))
            .with("chart/templates/b.yaml", hosted("ns", "b"));

    assertThat(ids(tree.readFrom(folder, glob))).containsExactly("ns/a");
  }

  @Test
  void aFileThatIsReachedTwiceOrThroughALoopIsReadOnce() throws IOException {
    new Tree().with("in/a.yaml", hosted("ns", "a")).writeTo(folder);
    Files.createSymbolicLink(folder.resolve("in/loop"), folder);

    FileSource source = source(folder, folder.resolve("in/a.yaml"), folder.resolve("in"));

    assertThat(source.copiesOf(load(source, "ns/a").all(Input.HOSTED_CLUSTER).get(0))).hasSize(1);
    assertThat(unread(source)).isEmpty();
  }

  @Test
  void identicalCopiesAreOneObjectThatKnowsAllItsPlaces() {
    FileSource source =
        new Tree()
            .with("a.yaml", hosted("", "a"))
            .with("b/a.yaml", "# again\n" + hosted("", "a"))
            .readFrom(folder);

    assertThat(source.copiesOf(load(source, "clusters/a").all(Input.HOSTED_CLUSTER).get(0)))
        .containsExactly(new Location(folder + "/a.yaml", 1), new Location(folder + "/b/a.yaml", 2))
        .allMatch(start -> source.whyUneditable(start).isEmpty());
    assertThat(unread(source)).isEmpty();
  }
}
