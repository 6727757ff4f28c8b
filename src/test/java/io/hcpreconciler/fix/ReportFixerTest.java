package io.hcpreconciler.fix;

import static io.hcpreconciler.fix.Checkout.ROUTER;
import static io.hcpreconciler.fix.Checkout.UNPIN;
import static io.hcpreconciler.fix.Checkout.UNPINNED;
import static io.hcpreconciler.fix.Checkout.ofRouter;
import static io.hcpreconciler.fix.Checkout.step;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.format.NextStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class ReportFixerTest {
  private static final String SHOP = "clusters/shop";
  private static final String ONE_ROUTER =
      "[{op: test, path: /spec/replicas, value: 2}, {op: replace, path: /spec/replicas, value: 1}]";

  private Checkout repository;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    repository = new Checkout(folder);
  }

  @Test
  void onlyTheFieldChangesAndASecondRunFindsItDone() throws IOException {
    String before = "# Routers\nkind: Namespace\n---\n";
    repository.with("ingress.yaml", before + ROUTER).remedy(SHOP, ofRouter(UNPIN));

    FixResult first = repository.fix();
    FixResult second = repository.fix();

    assertThat(repository.text("ingress.yaml")).isEqualTo(before + UNPINNED);
    assertThat(first.warnings())
        .singleElement()
        .asString()
        .contains("ingress.yaml:12", "no name says");
    assertThat(second.done()).hasSize(1);
    assertThat(second.files()).isEmpty();
    assertThat(second.refused()).isEmpty();
  }

  /** Each file holds the pinned router, but for those with =, which hold what follows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      clusters/shop/a.yaml clusters/blog/a.yaml clusters/new/a.yaml | true  | clusters/shop/a.yaml
      shop-ingress.yaml shop-dr-ingress.yaml                        | false | shop-ingress.yaml
      shop/blog/a.yaml hostedcluster-shop/a.yaml                    | false | hostedcluster-shop/a.yaml
      x/guest/a.yaml x/h.yaml=shop y/a.yaml y/h.yaml=new            | false | x/guest/a.yaml
      y/a.yaml y/h.yaml=new                                         | true  | Refused: only other clusters' files hold
      blog/a.yaml                                                   | true  | Refused: only other clusters' files hold
      management/a.yaml                                             | true  | Refused: only other clusters' files hold
      clusters/new/a.yaml                                           | true  | for a cluster called new
      east/a.yaml west/a.yaml                                       | true  | could be meant at east/a.yaml:1, west/a.yaml:1
      shop/a.yaml shop/b.yaml                                       | true  | could be meant at shop/a.yaml:1, shop/b.yaml:1
      blog/a.yaml common/a.yaml                                     | true  | nothing says that it is for this cluster alone
      common/a.yaml                                                 | false | nothing says that it is for this cluster alone
      east/a.yaml west/a.yaml apps.yaml=edge:west                   | false | west/a.yaml
      east/a.yaml apps.yaml=edge:west                               | true  | nothing says
      east/a.yaml apps.yaml=edge:east more.yaml=other:east          | true  | it goes to several clusters through
      east/a.yaml clusters/new/app.yaml=edge:east                   | false | nothing says
      shop/a.yaml shop/b.yaml=broken                                | true  | may come from shop/b.yaml:
      a.yaml chart/b.yaml=broken                                    | true  | may come from chart/b.yaml:
      shop/a.yaml blog/b.yaml=broken                                | true  | shop/a.yaml
      x/h.yaml=shop                                                 | true  | Refused: no file holds IngressController
      """)
  void aRouterIsEditedOnlyInItsOwnClustersFile(String files, boolean unpins, String outcome)
      throws IOException {
    for (String file : files.split(" ", -1)) {
      String[] parts = file.split("[=:]", -1);
      repository.with(
          parts[0],
          switch (parts.length) {
            case 1 -> ROUTER;
            case 2 ->
                parts[1].equals("broken")
                    ? ROUTER + "\tx: ["
                    : object(Kind.HOSTED_CLUSTER, parts[1], "{}");
            default ->
                "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, spec: {source: {path: ./%s}}}"
                    .formatted(parts[1], parts[2]);
          });
    }
    repository.remedy(SHOP, ofRouter(unpins ? UNPIN : ONE_ROUTER));

    assertOutcome(repository.fix(), outcome);
  }

  @Test
  void aFileThatTwoClustersCouldMeanNeedsTheUsersWord() throws IOException {
    repository.with("a.yaml", ROUTER).remedy(SHOP, ofRouter(UNPIN));
    repository.remedy("clusters/blog", ofRouter(UNPIN));

    assertThat(run("").expectExit(1).stderr()).contains("could as well be that of clusters/blog");
    run("", "--cluster", SHOP).expectExit(1);
    run("a.yaml").expectExit(1);
    assertThat(run("a.yaml", "--cluster", SHOP, "--dry-run").expectExit(0).stdout())
        .contains("+  nodePlacement: {}");
    assertThat(repository.changed()).isEmpty();

    run("a.yaml", "--cluster", SHOP).expectExit(0);
    assertThat(repository.text("a.yaml")).isEqualTo(UNPINNED);
  }

  @Test
  void aFileThatLinksShareIsLeftAlone() throws IOException {
    repository.with("shop/a.yaml", ROUTER).remedy(SHOP, ofRouter(UNPIN));
    Files.createSymbolicLink(repository.path("blog"), repository.path("shop"));

    assertOutcome(repository.fix(), "blog/a.yaml and shop/a.yaml share it");
  }

  @Test
  void theManagementRouterIsPatchedOnceAndInTheHubsFile() throws IOException {
    ObjectNode step = ofRouter(ONE_ROUTER);
    step.withObject("/object").put("api", "management");
    repository.with("prod/a.yaml", ROUTER).with("shop/a.yaml", ROUTER).cluster("prod-x7k2p");
    repository.remedy(SHOP, step);
    repository.remedy("clusters/blog", step);

    FixResult result = repository.fix();

    assertThat(repository.changed()).containsExactly("prod/a.yaml");
    assertThat(result.done()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {replicas: 2}        | test /spec/replicas 2; replace /spec/replicas 3 | {replicas: 3}
      {replicas: 3}        | test /spec/replicas 2; replace /spec/replicas 3 | already done
      {replicas: 5}        | test /spec/replicas 2; replace /spec/replicas 3 | a.yaml:1: spec.replicas is 5 there, but was 2 in the cluster
      {a: 1}               | test /spec/replicas 2; replace /spec/replicas 3 | {a: 1, replicas: 3}
      {autoScaling: {min: 1}} | test /spec/replicas 2; replace /spec/replicas 3 | spec.autoScaling is {"min":1} there
      {t: {a: 1}, r: 1}    | test /spec/t {a: 1, defaulted: 2}; test /metadata/generation 7; replace /spec/r 1.5; test /spec/r 1 | {t: {a: 1}, r: 1.5}
      {t: {a: 1, new: 2}}  | test /spec/t {a: 1}; add /spec/r 2              | spec.t.new is 2 there, but was not set
      {t: {a: 1}}          | test /spec/t {a: 1, defaulted: 2}; replace /spec/t {a: 2, defaulted: 2} | {t: {a: 2}}
      {p: {a: 1}}          | add /spec/p/root/persistent/class fast          | {p: {a: 1, root: {persistent: {class: fast}}}}
      {p: {class: slow}}   | add /spec/p/class fast                          | spec.p.class is "slow" there
      {p: text}            | add /spec/p/q/class fast                        | is no map or list
      {a: 1}               | test /spec/net/0/cidr x; replace /spec/net/0/cidr z | {a: 1, net: [{cidr: z}]}
      {a: 1}               | test /spec/net/1/cidr x; replace /spec/net/1/cidr z | spec.net.1.cidr is not set there
      {a: 1}               | test /spec/pausedUntil x; remove /spec/pausedUntil; remove /metadata/annotations/by | it was set there, and apply --ignore-gitops removes it
      {a: 1, pausedUntil: x} | test /spec/pausedUntil x; remove /spec/pausedUntil; remove /metadata/annotations/by | {a: 1}
      {nodePlacement: {l: {h: x}}} | test /spec/nodePlacement {l: {h: x, role: r}}; remove /spec/nodePlacement/l/h | spec.nodePlacement.l.role is not set there
      {e: [{k: h}, {k: r}]} | test /spec/e [{k: h}, {k: r}]; remove /spec/e/0 | {e: [{k: r}]}
      {e: [{k: r}]}        | test /spec/e [{k: h}, {k: r}]; remove /spec/e/0 | already done
      {services: [{s: b, t: R}]} | test /spec/services/0/s a; test /spec/services/0/t L; replace /spec/services/0/t R | spec.services.0.s is "b" there
      {services: [{s: a}]} | add /spec/services/- {s: b, t: R}               | {services: [{s: a}, {s: b, t: R}]}
      {services: [{s: b, t: R}]} | add /spec/services/- {s: b, t: R}         | already done
      {services: [{s: b, t: L}]} | add /spec/services/- {s: b, t: R}         | Refused
      {clusterName: blog, r: 1} | test /spec/r 1; replace /spec/r 2          | only other clusters' files
      {a: 1}               | add /spec/proxy "http://u:[hidden]@p"           | Passed over: the report hides a credential
      {a: 1}               | add /metadata/name other                        | Passed over: it changes what no manifest holds
      """)
  void aPatchIsMadeOnlyOnWhatItReliedOn(String spec, String operations, String outcome)
      throws IOException {
    String patch =
        Stream.of(operations.split("; "))
            .map(each -> (each + " ~").split(" ", 3))
            .map(
                op ->
                    "{op: %s, path: %s, value: %s}"
                        .formatted(op[0], op[1], op[2].replaceFirst(" ~$", "")))
            .collect(Collectors.joining(", ", "[", "]"));
    repository.with("a.yaml", object(Kind.NODE_POOL, "a", spec));
    repository.remedy(SHOP, step(Kind.NODE_POOL.ref(Api.MANAGEMENT, "clusters", "a"), patch));

    FixResult result = repository.fix();

    if (outcome.startsWith("{")) {
      assertThat(repository.text("a.yaml")).isEqualTo(object(Kind.NODE_POOL, "a", outcome));
    } else {
      assertOutcome(result, outcome);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      v1                                   | List               | items: [%s]                                                   | true  | a.yaml
      work.open-cluster-management.io/v1   | ManifestWork       | metadata: {namespace: shop}, spec: {workload: {manifests: [%s]}} | false | a.yaml
      work.open-cluster-management.io/v1   | ManifestWork       | metadata: {namespace: blog}, spec: {workload: {manifests: [%s]}} | true  | only other clusters' files
      work.open-cluster-management.io/v1   | ManifestWork       | metadata: {namespace: new}, spec: {workload: {manifests: [%s]}}  | true  | a cluster called new
      hive.openshift.io/v1                 | SyncSet            | spec: {clusterDeploymentRefs: [{name: shop}], resources: [%s]} | false | a.yaml
      hive.openshift.io/v1                 | SyncSet            | spec: {clusterDeploymentRefs: [{name: shop}, {name: new}], resources: [%s]} | true | sends it to several clusters
      hive.openshift.io/v1                 | SelectorSyncSet    | spec: {resources: [%s]}                                       | false | nothing says
      policy.open-cluster-management.io/v1 | ConfigurationPolicy | spec: {object-templates: [{objectDefinition: %s}]}           | true  | a.yaml
      policy.open-cluster-management.io/v1 | ConfigurationPolicy | spec: {object-templates: [{complianceType: mustnothave, objectDefinition: %s}]} | true | no file holds
      template.openshift.io/v1             | Template           | objects: [%s]                                                 | true  | a.yaml
      """)
  void anObjectIsFoundInsideAWrapper(
      String apiVersion, String kind, String body, boolean unpins, String outcome)
      throws IOException {
    String text = "{apiVersion: %s, kind: %s, %s}\n".formatted(apiVersion, kind, body);
    String router = YamlReader.parse(ROUTER).toString();
    repository
        .with("a.yaml", text.formatted(router))
        .remedy(SHOP, ofRouter(unpins ? UNPIN : ONE_ROUTER));

    assertOutcome(repository.fix(), outcome);

    if (outcome.equals("a.yaml")) {
      String wanted = unpins ? UNPINNED : ROUTER.replace("replicas: 2", "replicas: 1");
      assertThat(repository.text("a.yaml")).isEqualTo(text.formatted(YamlReader.parse(wanted)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aPolicysTextKeepsItsLayout(String lineEnd) throws IOException {
    String policy =
        """
        apiVersion: policy.open-cluster-management.io/v1
        kind: ConfigurationPolicy
        spec:
          object-templates-raw: |  # as text
            - complianceType: musthave

              objectDefinition:
        %s  severity: low
        """;
    repository
        .with("shop.yaml", policy.formatted(ROUTER.indent(8)).replace("\n", lineEnd))
        .remedy(SHOP, ofRouter(UNPIN));

    FixResult result = repository.fix();

    assertThat(repository.text("shop.yaml"))
        .isEqualTo(policy.formatted(UNPINNED.indent(8)).replace("\n", lineEnd));
    assertThat(String.join(" ", result.warnings()))
        .contains("every cluster that is given", "mustonlyhave");
  }

  @Test
  void aFieldThatATemplatesParameterSetsIsLeftAlone() throws IOException {
    String router = YamlReader.parse(ROUTER.replace("worker-1", "${NODE}")).toString();
    repository
        .with(
            "shop.yaml",
            "{apiVersion: v1, kind: Template, parameters: [{name: NODE, value: worker-1}], objects: [%s]}"
                .formatted(router))
        .remedy(SHOP, ofRouter(UNPIN));

    assertOutcome(repository.fix(), "a parameter of the Template sets the field");
  }

  @ParameterizedTest
  @CsvSource({"2, up.yaml z.yaml", "4, spec.replicas is 4 there"})
  void aMoveIsMadeWholeOrNotAtAll(int written, String outcome) throws IOException {
    String scale =
        "[{op: test, path: /spec/replicas, value: 2}, {op: replace, path: /spec/replicas, value: %d}]";
    repository
        .with("up.yaml", object(Kind.MACHINE_SET, "prod-x7k2p-a", "{replicas: 2}"))
        .with("z.yaml", object(Kind.MACHINE_SET, "prod-x7k2p-d", "{replicas: " + written + "}"))
        .remedy(
            "prod-x7k2p",
            step(Kind.MACHINE_SET.ref(Api.SELF, "clusters", "prod-x7k2p-a"), scale.formatted(4)),
            step(Kind.MACHINE_SET.ref(Api.SELF, "clusters", "prod-x7k2p-d"), scale.formatted(0)));

    FixResult result = repository.fix();

    assertOutcome(result, outcome);
    assertThat(result.warnings())
        .hasSize(result.fixed().size())
        .allMatch(each -> each.contains("until the new Nodes are Ready"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /remedy                | {outcome: blocked}     | 0 | fixed
      /remedy                | {mode: manifest}       | 0 | will refuse the change
      ''                     | {waived: known}        | 0 | 0 files changed
      /remedy                | {outcome: cured}       | 0 | 0 files changed
      /remedy                | {outcome: stale}       | 0 | it was stale
      /remedy                | {outcome: rolled-back} | 0 | it did not cure
      /remedy                | {unreviewed: true}     | 0 | a review left it out
      /remedy                | {proof: null}          | 0 | no proven
      /remedy/steps/0/object | {apiVersion: v1, kind: Node} | 0 | so it is for apply
      /remedy/steps/0        | {patch: null}          | 2 | no valid JSON patch
      /remedy/steps/0        | {patch: [null]}        | 2 | no valid JSON patch
      /remedy/steps/0        | {patch: [{op: move, path: /spec/a}]} | 2 | no valid JSON patch
      /remedy/steps/0        | {patch: [{op: add, path: /spec/a}]}  | 2 | no valid JSON patch
      /remedy/steps/0/object | {apiVersion: null}     | 2 | no valid JSON patch
      """)
  void onlyAnOpenAndProvenPatchIsTaken(String pointer, String fields, int exit, String said)
      throws IOException {
    repository.with("shop.yaml", ROUTER).remedy(SHOP, ofRouter(UNPIN));
    repository
        .cluster(SHOP)
        .withObject("/findings/0" + pointer)
        .setAll((ObjectNode) YamlReader.parse(fields));

    Result result = run("").expectExit(exit);

    assertThat(result.stdout() + result.stderr()).contains(said);
    assertThat(repository.changed()).hasSize(fields.matches(".*(blocked|manifest).*") ? 1 : 0);
  }

  @Test
  void aClusterThatNoToolOwnsNeedNotBeInTheRepository() throws IOException {
    repository.with("shop.yaml", ROUTER).remedy(SHOP, ofRouter(UNPIN));
    repository.remedy("clusters/blog", ofRouter(UNPIN).without("owner"));

    run("", "--cluster", "clusters/blog").expectExit(1);
    run("", "--cluster", "clusters/none").expectExit(2);
    run("", "--rule", "topology").expectExit(0);
    assertThat(repository.changed()).isEmpty();
    assertThat(run("").expectExit(0).stdout()).contains("Passed over", "1 file changed");
    run("", "--fail-on", "error").expectExit(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''              | {command: rm}                | hcp-reconciler fix --report
      ''              | {cure: resume}               | --ignore-gitops --allow resume
      /steps/0/object | {apiVersion: v1, kind: Node} | --ignore-gitops --allow placement/router-pinned
      /steps/0        | {owner: null}                | --cluster clusters/shop --allow placement/router-pinned
      """)
  void theCommandLeadsToTheRepositoryOnlyForWhatItCanHold(
      String pointer, String fields, String command) throws IOException {
    repository
        .remedy(SHOP, ofRouter(UNPIN))
        .withObject(pointer)
        .setAll((ObjectNode) YamlReader.parse(fields));
    NextStep next = new NextStep(Path.of("out"), id -> List.of(), List.of(), false);

    Report shown = next.addTo(JsonReport.read(repository.report()));

    assertThat(shown.clusters().get(0).findings().get(0).remedy())
        .extracting(Remedy::command)
        .asString()
        .contains(command);
  }

  private Result run(String path, String... options) throws IOException {
    Stream<String> command =
        Stream.of(
            "fix", "--report", repository.report().toString(), repository.path(path).toString());
    return new InProcess().run(Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }

  private void assertOutcome(FixResult result, String outcome) {
    if (outcome.endsWith(".yaml")) {
      assertThat(repository.outcome(result)).isEqualTo(outcome);
    } else {
      assertThat(repository.outcome(result)).contains(outcome);
    }
  }

  private static String object(Kind kind, String name, String spec) {
    return "{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: %s}\n"
        .formatted(kind.apiVersion(), kind.kind(), name, spec);
  }
}
