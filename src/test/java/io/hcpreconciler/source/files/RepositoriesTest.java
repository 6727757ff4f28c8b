package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.piped;
import static io.hcpreconciler.source.files.Tree.pool;
import static io.hcpreconciler.source.files.Tree.unread;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.Inventory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepositoriesTest {
  private static final String POLICY =
      """
      apiVersion: policy.open-cluster-management.io/v1
      kind: Policy
      spec:
        policy-templates:
        - objectDefinition:
            apiVersion: policy.open-cluster-management.io/v1
            kind: ConfigurationPolicy
            spec:
              object-templates:
              - complianceType: musthave
                objectDefinition:
      """;
  private static final String WORK =
      "apiVersion: work.open-cluster-management.io/v1\nkind: ManifestWork\nspec:\n  workload:\n    manifests:\n    -\n";
  private static final String WORK_SET =
      "apiVersion: work.open-cluster-management.io/v1alpha1\nkind: ManifestWorkReplicaSet\nspec:\n  manifestWorkTemplate:\n    workload:\n      manifests:\n      -\n";
  private static final String MISSPELT = "apiVersion: v1\nkind: Tempalte\nobjects:\n-\n";
  private static final String TEMPLATE =
      "apiVersion: template.openshift.io/v1\nkind: Template\nobjects:\n-\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "galaxy.yaml",
        "report.json",
        "core-values.yaml",
        "Chart.yaml",
        ".a.yaml",
        "a.log.yaml",
        "kustomization.yaml"
      })
  void aClusterIsReadWhateverItsFileIsCalled(String name) {
    assertThat(ids(new Tree().with(name, hosted("ns", "a")).readFrom(folder)))
        .containsExactly("ns/a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          apiVersion: apps/v1;kind: Deployment;{{- if .Values.a }};spec: {}   | 0
          apiVersion: v1;kind: Pod;metadata: {name: {{ a }} }                 | 0
          apiVersion: v1;kind: ConfigMap;data: [                              | 0
          apiVersion: v1;kind: Secret;a: 1;a: 2                               | 0
          a: [                                                                | 0
          {"apiVersion": "hcp-reconciler/v1", "run": {"kind": "HostedCluster" | 0
          {{- if .Values.a }};a: b;kind: HostedCluster                        | 1
          a: [;apiVersion: hypershift.openshift.io/v1beta1                    | 1
          apiVersion: v1;kind: Node;metadata: [                               | 1
          {"metadata": {"resourceVersion": "7"                                | 1
          apiVersion: operator.openshift.io/v1;kind: IngresController         | 1
          """)
  void aBrokenFileCountsOnlyIfItCouldHoldOneOfOurKinds(String text, int complaints) {
    Tree tree =
        new Tree().with("a.yaml", hosted("ns", "a")).with("b.yaml", text.replace(';', '\n'));

    assertThat(unread(tree.readFrom(folder))).hasSize(complaints);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./plain   | patches: [{target: {kind: HostedCluster}, patch: a}]      | patches
          ./gone    | patches: [{patch: "kind: NodePool"}]                      | patches
          plain/    | patches: [{target: {name: a}, patch: a}]                  | patches
          ./        | patches: [{target: {kind: Hosted.*}, patch: a}]           | patches
          ./plain   | patchesStrategicMerge: [{kind: HostedCluster}]            | patchesStrategicMerge
          ./listing | components: [../tuned]                                    | components
          ./plain   | nameSuffix: -b                                            | nameSuffix
          ./vars    | postBuild: {substituteFrom: [{kind: ConfigMap, name: a}]} | postBuild
          ./plain   | postBuild: {substitute: {a: b}}                           |
          ./plain   | patches: [{target: {kind: Deployment}, patch: a}]         |
          ./plain   | patches: []                                               |
          ./apps    | patches: [{target: {name: a}, patch: a}]                  |
          """)
  void whatFluxOrArgoChangesInAClusterIsNamedAsNotRead(String path, String field, String named) {
    Tree tree =
        new Tree()
            .with("plain/a.yaml", hosted("ns", "a"))
            .with("plain/kustomization.yaml", "resources: [a.yaml]")
            .with("listing/kustomization.yaml", "resources: [../plain]")
            .with("vars/b.yaml", hosted("ns", "b") + "  infraID: ${ID}\n")
            .with("apps/c.yaml", "{apiVersion: v1, kind: ConfigMap}")
            .with(
                "flux.yaml",
                "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: f}\nspec:\n  path: %s\n  %s\n"
                    .formatted(path, field))
            .with(
                "argo.yaml",
                "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  sources:\n  - path: %s\n    kustomize: {%s}\n"
                    .formatted(path, field));
    FileSource source = tree.readFrom(folder);

    assertThat(ids(source)).containsExactly("ns/a", "ns/b");
    assertThat(unread(source))
        .hasSize(named == null ? 0 : 2)
        .allMatch(line -> line.matches(".*/(flux|argo).yaml:6: not read: .*`" + named + "`.*"));
  }

  @Test
  void eachClusterMayHaveAStorageClassOfItsOwnAndThenNoneIsTakenForOurs() {
    String nas = Tree.object(Kind.STORAGE_CLASS, "", "nas", "provisioner: ");
    Tree tree =
        new Tree()
            .with("a.yaml", hosted("ns", "a"))
            .with("east/sc.yaml", Tree.list(nas + "east\n"))
            .with("guest/sc.yaml", nas + "guest\n");
    assertThat(storageClasses(tree.readFrom(folder))).isInstanceOf(Reading.Seen.class);
    assertThat(unread(tree.readFrom(folder))).isEmpty();

    FileSource source = tree.with("west/sc.yaml", nas + "west\n").readFrom(folder);
    assertThat(unread(source)).isEmpty();
    assertThat(storageClasses(source)).asString().contains("of several clusters");

    assertThat(unread(tree.with("east/too.yaml", nas + "other\n").readFrom(folder))).hasSize(1);
  }

  @Test
  void aClusterAfterTooMuchGarbageIsStillMissed() {
    Tree tree =
        new Tree()
            .with("a.yaml", hosted("ns", "a"))
            .with("b.yaml", "a: [\n---\n".repeat(5000) + hosted("ns", "b"));

    assertThat(unread(tree.readFrom(folder)))
        .last()
        .asString()
        .endsWith("the rest of the file was not read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dns: {baseDomain: "${DOMAIN}"}          | true
          infraID: {{ id }}                       | true
          release: {image: "${IMAGE}"}            | false
          release: {{ release }}                  | false
          nodeSelector: {a: "{{ b }}"}            | false
          {{ more }}: a                           | false
          infraID: {{ id }};  fips: a;  fips: b   | false
          """)
  void aPlaceholderBlocksOnlyWhereARuleReads(String field, boolean isRead) {
    FileSource source =
        piped(hosted("ns", "a"), hosted("ns", "b") + "  " + field.replace(';', '\n') + "\n");

    assertThat(ids(source).contains("ns/b")).isEqualTo(isRead);
    assertThat(unread(source)).hasSize(isRead ? 0 : 1);
  }

  @Test
  void scaffoldsOfOneNameAreClustersOfTheirOwn() {
    String scaffold = hosted("ns", "CLUSTER_NAME");
    FileSource source =
        new Tree()
            .with("agent/cluster.yaml", scaffold)
            .with("agent/pool.yaml", pool("ns", "workers", "CLUSTER_NAME"))
            .with("aws/cluster.yaml", scaffold.replace("Agent", "AWS"))
            .readFrom(folder);

    assertThat(ids(source)).containsExactly("ns/CLUSTER_NAME#agent", "ns/CLUSTER_NAME#aws");
    assertThat(held(load(source, "ns/CLUSTER_NAME#agent"), Input.NODE_POOLS))
        .isEqualTo("[workers]");
    assertThat(unread(source)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {POLICY, WORK, WORK_SET, TEMPLATE, MISSPELT})
  void aWrappedClusterIsReadWithItsLinesAndIsNotEdited(String wrapper) {
    FileSource source =
        new Tree().with("a.yaml", wrapper + hosted("ns", "a").indent(12)).readFrom(folder);
    Origin origin = load(source, "ns/a").all(Input.HOSTED_CLUSTER).get(0).origin();

    assertThat(origin.locate("/spec/platform/type").line()).isEqualTo(wrapper.lines().count() + 8);
    assertThat(source.whyUneditable(origin.start()).orElseThrow())
        .startsWith("HostedCluster ns/a is inside a ");
  }

  @Test
  void aPolicyThatForbidsOrOnlyWatchesAClusterHoldsNone() {
    String watched = Tree.object(Kind.HOSTED_CLUSTER, "ns", "b", "spec: {fips: true}\n");
    FileSource source =
        piped(
            POLICY.replace("musthave", "mustnothave") + hosted("ns", "a").indent(12),
            POLICY + watched.indent(12));

    assertThat(source.inventory()).isEqualTo(new Inventory(List.of(), List.of()));
  }

  @Test
  void aPolicysRawTextIsReadUnlessItIsATemplate() {
    String raw =
        POLICY
            .replace("object-templates:", "object-templates-raw: |")
            .replace("- compl", "  - compl")
            .replace("  objectDefinition", "    objectDefinition");
    FileSource source =
        piped(raw + hosted("ns", "a").indent(14), raw + hosted("ns", "{{ .name }}").indent(14));

    assertThat(ids(source)).containsExactly("ns/a");
    assertThat(unread(source))
        .singleElement()
        .asString()
        .contains("object-templates-raw was not read");
  }

  @Test
  void aTemplatesParametersTakeTheirDefaults() {
    String objects =
        String.join(
            "-\n",
            hosted("ns", "${NAME}-1").indent(2),
            pool("ns", "p", "${NAME}-1").replace("2", "${{SIZE}}").indent(2),
            hosted("ns", "${OTHER}").indent(2));
    FileSource source =
        piped(
            TEMPLATE
                + objects
                + "parameters: [{name: NAME, value: a}, {name: SIZE, value: '3'}, {name: OTHER}]\n");

    assertThat(ids(source)).containsExactly("ns/a-1");
    assertThat(load(source, "ns/a-1").nodePools().get(0).size().min()).isEqualTo(3);
    assertThat(unread(source)).singleElement().asString().contains("unrendered template");
  }

  @Test
  void thePodsOfAnInsightsArchiveAreNamedAsNotRead() {
    FileSource source =
        new Tree()
            .with("config/node/a.json", Tree.workers("a", "b"))
            .with(
                "config/pod/openshift-ingress/a.json",
                Tree.pod("openshift-ingress", "a", "a", "Pending"))
            .with("config/pod/openshift-ingress/b.json", "{\"metadata\": {\"name\": \"b\"}}")
            .readFrom(folder);

    assertThat(unread(source))
        .singleElement()
        .asString()
        .startsWith(folder + "/config/pod: 2 pods not read");
  }

  private static Reading storageClasses(FileSource source) {
    return source.destination(List.of(Input.STORAGE_CLASSES)).readings().get(Input.STORAGE_CLASSES);
  }
}
