package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.unread;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the real kubectl. */
class KustomizeIT {
  private static final String ON_BASE = "resources: [../base]\n";
  private static final String STRATEGY = "/spec/services/0/servicePublishingStrategy/type";

  @TempDir Path folder;
  @TempDir Path bin;

  private final Tree tree =
      new Tree()
          .with("base/kustomization.yaml", "resources: [a.yaml]\n")
          .with("base/a.yaml", hosted("ns", "a"));

  @Test
  void eachOverlayIsAClusterAndEachFieldKnowsWhoSetIt() {
    tree.with("merge/kustomization.yaml", ON_BASE + "patches: [{path: p.yaml}]\n")
        .with(
            "merge/p.yaml",
            Tree.object(Kind.HOSTED_CLUSTER, "ns", "a", "spec:\n  platform:\n    type: AWS\n"))
        .with(
            "inline/Kustomization",
            ON_BASE
                + """
                patches:
                - target: {kind: HostedCluster}
                  patch: |
                    - op: replace
                      path: %s
                      value: NodePort
                """
                    .formatted(STRATEGY));
    FileSource source = read("");

    assertThat(ids(source)).containsExactly("ns/a#inline", "ns/a#merge");
    assertThat(unread(source)).isEmpty();
    assertThat(load(source, "ns/a#merge").hostedCluster().orElseThrow().platformType())
        .isEqualTo("AWS");
    assertThat(origin(source, "ns/a#merge").locate("/spec/platform/type"))
        .isEqualTo(at("merge/p.yaml", 8));
    assertThat(origin(source, "ns/a#merge").locate(STRATEGY)).isEqualTo(at("base/a.yaml", 12));
    assertThat(origin(source, "ns/a#inline").locate(STRATEGY))
        .isEqualTo(at("inline/Kustomization", 7));
    assertThat(source.whyUneditable(at("base/a.yaml", 1)).orElseThrow())
        .contains("is changed by the overlay");
    assertThat(origin(read("merge"), "ns/a").locate(STRATEGY)).isEqualTo(at("base/a.yaml", 12));
  }

  @Test
  void aFaultInABaseIsOneIncidentAndAMistakeOneLine() {
    tree.with("one/kustomization.yaml", ON_BASE + "namePrefix: one-\n")
        .with("two/kustomization.yaml", ON_BASE + "namePrefix: two-\n")
        .with("base/a.yaml", hosted("ns", "a").replace("Route", "LoadBalancer"));
    FileSource source = read("");
    Rulebook rulebook = Catalog.rulebook(Policy.DEFAULT);

    assertThat(
            Incident.among(
                ids(source).stream()
                    .map(id -> rulebook.examine(load(source, id), Tree.CLOCK))
                    .toList()))
        .filteredOn(incident -> incident.message().startsWith(folder + "/base/a.yaml:12: "))
        .singleElement()
        .extracting(Incident::clusters)
        .isEqualTo(List.of("ns/one-a", "ns/two-a"));

    tree.with("base/a.yaml", hosted("ns", "a").replace("Agent", "agent"));
    assertThat(unread(read(""))).singleElement().asString().startsWith(folder + "/base/a.yaml:8: ");
  }

  @Test
  void whatNoOverlayChangesCanBeEditedInItsFile() {
    tree.with(
        "one/kustomization.yaml", ON_BASE + "commonAnnotations: {docs: 'https://docs.invalid'}\n");
    FileSource source = read("");

    assertThat(unread(source)).isEmpty();
    assertThat(origin(source, "ns/a").start()).isEqualTo(at("base/a.yaml", 1));
    assertThat(source.whyUneditable(at("base/a.yaml", 1))).isEmpty();
  }

  @Test
  void aRepeatedKeyBuildsAndAPatchIsNoClusterEvenIfTheKustomizationIsBroken() {
    String overlay = ON_BASE + "patches: [{path: p.yaml, target: {kind: HostedCluster}}]\n";
    tree.with("one/p.yaml", Tree.object(Kind.HOSTED_CLUSTER, "", "any", "spec: {fips: true}\n"))
        .with("one/kustomization.yaml", overlay + "namePrefix: first-\nnamePrefix: last-\n");

    assertThat(ids(read(""))).containsExactly("ns/last-a");
    assertThat(unread(read(""))).isEmpty();

    tree.with("one/kustomization.yaml", overlay + "a: [\n");
    assertThat(ids(read(""))).isEmpty();
    assertThat(unread(read(""))).singleElement().asString().contains("not built: not valid YAML");
  }

  @Test
  void anOverlayThatAnotherUsesIsCheckedTooUnlessItPassesThroughUnchanged() {
    String patch =
        "patches: [{target: {kind: HostedCluster}, patch: '- {op: replace, path: %s, value: %s}'}]";
    tree.with("stage/kustomization.yaml", ON_BASE + patch.formatted(STRATEGY, "LoadBalancer"))
        .with("prod/kustomization.yaml", "resources: [../stage]\ncommonAnnotations: {a: b}\n");
    assertThat(ids(read(""))).containsExactly("ns/a");

    tree.with(
        "prod/kustomization.yaml", "resources: [../stage]\n" + patch.formatted(STRATEGY, "Route"));
    FileSource source = read("");
    assertThat(ids(source)).containsExactly("ns/a#prod", "ns/a#stage");
    assertThat(origin(source, "ns/a#stage").locate(STRATEGY))
        .isEqualTo(at("stage/kustomization.yaml", 2));
  }

  @Test
  void aBaseIsCheckedByItselfOnceFluxAppliesIt() {
    tree.with("one/kustomization.yaml", ON_BASE + "namePrefix: one-\n")
        .with(
            "flux.yaml",
            "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec: {path: ./base}");

    assertThat(ids(read(""))).containsExactly("ns/a", "ns/one-a");
  }

  @Test
  void aFailedBuildIsOneLineThatQuotesNothing() {
    tree.with("one/kustomization.yaml", ON_BASE + "patches: [{patch: 's3cret'}]\n");
    FileSource source = read("");

    assertThat(ids(source)).isEmpty();
    assertThat(unread(source))
        .singleElement()
        .asString()
        .contains("not built by `kubectl kustomize`")
        .doesNotContain("s3cret");
  }

  @Test
  void withoutTheProgramOneLineSaysSoAndAMereListNeedsNone() {
    assertThat(ids(read("", bin))).containsExactly("ns/a");
    assertThat(unread(read("", bin))).isEmpty();

    tree.with("one/kustomization.yaml", ON_BASE + "namePrefix: one-\n")
        .with("two/kustomization.yaml", ON_BASE + "namePrefix: two-\n")
        .with("app/kustomization.yaml", "namePrefix: no-cluster-\n");

    assertThat(ids(read("", bin))).isEmpty();
    assertThat(unread(read("", bin)))
        .containsExactly(
            folder
                + "/one/kustomization.yaml: not built, nor 1 other overlay: no kustomize, kubectl or oc is on the PATH");
  }

  /** The program here only records that it ran, so a guard that fails reaches nothing. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bases: ["https://git.invalid/a"]                          | remote
          components: ["git@git.invalid:a/b"]                       | remote
          patches: [{path: "HTTP://git.invalid/a"}]                 | remote
          openapi: {Path: "https://git.invalid/a"}                  | remote
          secretGenerator: [{files: ["k=https://git.invalid/a"]}]   | remote
          transformers: [remote.yaml]                               | remote
          crds: [!!binary aHR0cDovL2EuaW52YWxpZA==]                 | tags
          Bases: [a]                                                | not known
          generators: [plugin.yaml]                                 | plugins are not run
          transformers: [../base]                                   | could be a plugin
          helmCharts: [{name: a}]                                   | Helm
          bases: [gone]                                             | no such file
          a: [                                                      | not valid YAML
          """)
  void whatCouldLeaveTheDiskIsNeverBuiltEvenFromABase(String field, String reason)
      throws IOException {
    Path program = Files.writeString(bin.resolve("kustomize"), "#!/bin/sh\n: > \"$0.ran\"\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    tree.with("top/kustomization.yaml", "resources: [../one]\nnamePrefix: top-\n")
        .with("one/kustomization.yaml", "resources:\n- ../base\n" + field + "\n")
        .with(
            "one/remote.yaml",
            "apiVersion: builtin\nkind: PatchTransformer\npath: https://git.invalid/a\n")
        .with("one/plugin.yaml", "apiVersion: viaduct.ai/v1\nkind: ksops\n");

    assertThat(unread(read("", bin)))
        .singleElement()
        .asString()
        .startsWith(folder + "/one/kustomization.yaml:")
        .contains("not built", reason);
    assertThat(bin.resolve("kustomize.ran")).doesNotExist();

    tree.with("one/kustomization.yaml", ON_BASE);
    assertThat(unread(read("", bin))).isEmpty();
    assertThat(bin.resolve("kustomize.ran")).exists();
  }

  @Test
  void anOverlayInAnArchiveIsNamedAsNotBuilt() throws IOException {
    byte[] tar = tree.with("one/kustomization.yaml", ON_BASE + "namePrefix: one-\n").tar();

    assertThat(unread(Tree.piped(tar)))
        .singleElement()
        .asString()
        .endsWith("are not built; unpack it");
  }

  private FileSource read(String below) {
    return read(below, Conda.KUBERNETES.program("kubectl").getParent());
  }

  private FileSource read(String below, Path programs) {
    String path = tree.writeTo(folder).resolve(below).toString();
    return new FileSource(
        List.of(path),
        List.of(),
        InputStream.nullInputStream(),
        null,
        Clock.systemUTC(),
        1L << 28,
        programs.toString());
  }

  private Location at(String file, int line) {
    return new Location(folder + "/" + file, line);
  }

  private static Origin origin(FileSource source, String id) {
    return load(source, id).all(Input.HOSTED_CLUSTER).get(0).origin();
  }
}
