package io.hcpreconciler.fix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.difflib.UnifiedDiffUtils;
import io.hcpreconciler.config.Configs;
import io.hcpreconciler.config.Policy;
import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.fix.edit.EditedText;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixerTest {
  static final String BALANCED =
      """
      # Behind the data centre's load balancer.
      apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
      metadata: {name: shop, namespace: clusters}
      spec:
        release: {image: "quay.io/openshift-release-dev/ocp-release:4.17.9-multi"}
        platform: {type: Agent}
        services:
        - service: APIServer
          servicePublishingStrategy:
            type: LoadBalancer
        - service: Konnectivity
          servicePublishingStrategy: {type: Route}
        - service: Ignition
          servicePublishingStrategy:
            type: 'LoadBalancer'
        - service: OAuthServer
          servicePublishingStrategy:
            type: LoadBalancer # login
            loadBalancer:
              hostname: oauth.shop.example.com  # in DNS since March
      """;

  private static final String FIXED =
      BALANCED
          .replace("'LoadBalancer'", "'Route'")
          .replace("LoadBalancer # login", "Route # login")
          .replace("loadBalancer:", "route:");

  private static final String PINNED =
      """
      apiVersion: operator.openshift.io/v1
      kind: IngressController
      metadata: {name: default}
      spec:
        replicas: 2
        endpointPublishingStrategy: {type: HostNetwork}
        nodePlacement:
          nodeSelector:
            matchLabels:
              node-role.kubernetes.io/worker: ""
              kubernetes.io/hostname: w1
      """
          + IntStream.rangeClosed(1, 3)
              .mapToObj(
                  i ->
                      """
                      ---
                      apiVersion: v1
                      kind: Node
                      metadata:
                        name: wN
                        labels: {kubernetes.io/hostname: wN, kubernetes.io/os: linux, node-role.kubernetes.io/worker: ""}
                      status: {conditions: [{type: Ready, status: "True"}]}
                      """
                          .replace("wN", "w" + i))
              .collect(Collectors.joining());

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false, false",
    "UTF-8, true, true",
    "UTF-16LE, true, true",
    "UTF-16BE, true, false"
  })
  void changesOnlyTheWrongWordsAndASecondRunChangesNothing(
      Charset charset, boolean marked, boolean crlf) throws IOException {
    Function<String, byte[]> saved =
        text ->
            ((marked ? "\uFEFF" : "") + (crlf ? text.replace("\n", "\r\n") : text))
                .getBytes(charset);
    Path file = Files.write(folder.resolve("shop.yaml"), saved.apply(BALANCED));

    FixResult first = fix();

    assertThat(file).hasBinaryContent(saved.apply(FIXED));
    assertThat(first.fixed()).hasSize(2);
    assertThat(first.summary().errors()).isZero();
    assertThat(first.warnings()).singleElement().asString().contains("refuse", "GitOps", "delete");
    assertThat(fix())
        .extracting(FixResult::files, FixResult::warnings)
        .containsExactly(List.of(), List.of());
    assertThat(folder.toFile().list()).containsExactly("shop.yaml");
  }

  @Test
  void findsEachObjectInAListOnOneLine() throws IOException {
    Function<String, String> list =
        text ->
            "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[%s,%s]}"
                .formatted(YamlReader.parse(text), YamlReader.parse(text.replace("shop", "bank")));
    Path file = write("list.json", list.apply(BALANCED));

    fix();

    assertThat(file).content().isEqualTo(list.apply(FIXED));
  }

  @Test
  void keepsPermissionsAndEditsThroughALink() throws IOException {
    Path target =
        Files.setPosixFilePermissions(
            write("shop.yaml", BALANCED), PosixFilePermissions.fromString("rw-rw----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), target.getFileName());

    fixer(Policy.DEFAULT)
        .fix(List.of(link.toString(), target.toString()), List.of(), Selection.ALL, false);

    assertThat(link).isSymbolicLink();
    assertThat(target).hasContent(FIXED);
    assertThat(Files.getPosixFilePermissions(target))
        .isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
  }

  @Test
  void identicalCopiesStayIdentical() throws IOException {
    List<Path> copies = List.of(write("a.yaml", BALANCED), write("b.yaml", BALANCED));

    assertThat(fix().unread()).isEmpty();
    assertThat(copies).allSatisfy(copy -> assertThat(copy).hasContent(FIXED));
  }

  @Test
  void aRemedyIsMadeInAllItsFilesOrInNone() throws IOException {
    Path editable = write("a.yaml", BALANCED);
    write("b.yaml", BALANCED + "---\nbroken: [\n");

    assertThat(fix().refused())
        .singleElement()
        .extracting(FixResult.Refused::file)
        .asString()
        .endsWith("b.yaml");
    assertThat(editable).hasContent(BALANCED);
  }

  @Test
  void aFileWhoseAnchorIsSharedIsLeftAloneAndTheOthersAreFixed() throws IOException {
    String anchored =
        BALANCED.replace("shop", "bank").replace("'LoadBalancer'", "&type LoadBalancer")
            + "  other: *type\n";
    Path shared = write("bank.yaml", anchored);
    Path plain = write("shop.yaml", BALANCED);

    FixResult result = fix();

    assertThat(result.refused())
        .singleElement()
        .extracting(FixResult.Refused::reason)
        .asString()
        .contains("&type", "line 22");
    assertThat(result.summary().errors()).isEqualTo(2);
    assertThat(shared).hasContent(anchored);
    assertThat(plain).hasContent(FIXED);
  }

  @Test
  void aDryRunWritesNothingAndItsDiffShowsNoSecret() throws IOException {
    String text =
        BALANCED
            + "---\ndata: {key: aHVudGVyMg==}\napiVersion: v1\nkind: Secret\nmetadata: {name: pull}\n";
    Path file = write("shop.yaml", text);

    FixResult result =
        fixer(Policy.DEFAULT).fix(List.of(file.toString()), List.of(), Selection.ALL, true);

    assertThat(file).hasContent(text);
    assertThat(result.summary().errors()).isEqualTo(2);
    assertThat(result.files().get(0).diff())
        .contains("\n-      loadBalancer:\n", "\n+      route:\n")
        .doesNotContain("aHVudGVyMg");
  }

  /** Each stands in a List, right below a line that changes. Here ; is a line break. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "- stringData: {password: hunter2};  kind: Secret",
        "- data: {password: hunter2};  type: Opaque;  a: b;  \"kind\" : !!str \"Secr\\x65t\"",
        "- {data: {password: hunter2},;   a: b, c: d,;   kind: Secret}",
        "- items: [{data: {password: hunter2}}];  a: b;  kind: SecretList",
        "- x: &p hunter2;  a: b;- {kind: Secret, data: {password: *p}}",
        "- parameters: [{name: P, value: hunter2}];  objects:;  - {kind: Secret, data: {a: $P}}",
        "- patch: '[{op: add, path: /data/a, value: hunter2}]';  target:;    kind: Secret",
        "- raw: 'data: {a: hunter2},;    b: c,;    kind: Secret'",
        "# - data: {password: hunter2};#   a: b;#   kind: Secret"
      })
  void noDiffShowsASecretsDataHoweverItIsWritten(String secret) throws IOException {
    String item = "- " + BALANCED.substring(BALANCED.indexOf("apiV")).indent(2).substring(2);
    String upToAChange = item.substring(0, item.indexOf("        loadBalancer:"));
    write(
        "list.yaml",
        "apiVersion: v1\nkind: List\nitems:\n" + upToAChange + secret.replace(';', '\n') + "\n");

    assertThat(fix().files().get(0).diff()).contains("Route # login").doesNotContain("hunter2");
  }

  @Test
  void aDiffWithoutContextCountsItsLinesAsPatchDoes() throws IOException {
    Path file = write("guest.yaml", PINNED.replaceFirst("---", "# stringData: hunter2\n---"));

    FixResult result =
        fixer(Policy.DEFAULT, "placement")
            .fix(List.of(file.toString()), List.of(), Selection.ALL, true);

    assertThat(result.files().get(0).diff())
        .endsWith("@@ -11,1 +10,0 @@\n-        kubernetes.io/hostname: w1\n");
  }

  @Test
  void tabsAfterColonsAreKept() throws IOException {
    Path file = write("shop.yaml", BALANCED.replace(": ", ":\t").replace(" # login", "\t# login"));

    fix();

    assertThat(file).hasContent(FIXED.replace(": ", ":\t").replace(" # login", "\t# login"));
  }

  @Test
  void aDiffWhoseChangedLineHoldsASecretIsWithheld() throws IOException {
    write(
        "list.json",
        "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[%s,{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\"data\":{\"k\":\"aHVudGVyMg==\"}}]}"
            .formatted(YamlReader.parse(BALANCED)));

    assertThat(fix().files().get(0).diff()).contains("withheld").doesNotContain("aHVudGVyMg");
  }

  @Test
  void aReviewRemedyIsTakenOnlyWhenAllowed() throws IOException {
    Path file = write("guest.yaml", PINNED);

    assertThat(fix().describe()).anyMatch(line -> line.endsWith("--allow placement/router-pinned"));
    assertThat(file).hasContent(PINNED);

    FixResult allowed =
        fixer(Policy.DEFAULT, "placement")
            .fix(List.of(file.toString()), List.of(), Selection.ALL, false);

    assertThat(file).hasContent(PINNED.replace("        kubernetes.io/hostname: w1\n", ""));
    assertThat(allowed.warnings()).isEmpty();
  }

  @Test
  void aReviewRemedyThatIsNoPatchIsNotOffered() {
    Report report = SampleReports.undisruptable();
    List<FixResult.Entry> left =
        List.of(new FixResult.Entry("a/b", report.clusters().get(0).open().get(0), null));
    FixResult result =
        new FixResult(
            "",
            false,
            report.summary(),
            List.of(),
            List.of(),
            List.of(),
            left,
            List.of(),
            List.of(),
            List.of());

    assertThat(result.describe())
        .contains("  Replace it")
        .noneMatch(line -> line.contains("--allow"));
  }

  @Test
  void aWaivedFindingIsLeftAlone() throws IOException {
    Path file = write("shop.yaml", BALANCED);
    Policy policy = Configs.load(folder, "waivers: [{rule: publishing, reason: agreed}]").policy();

    assertThat(
            fixer(policy)
                .fix(List.of(file.toString()), List.of(), Selection.ALL, false)
                .remaining())
        .isEmpty();
    assertThat(file).hasContent(BALANCED);
  }

  @Test
  void aFileThatChangedSinceItWasReadIsNotOverwrittenAndNorIsAnyOther() throws IOException {
    Encoding plain = new Encoding(UTF_8, false);
    Rewrite calm =
        new Rewrite("a", write("a", "old"), plain, "old", new EditedText("new", List.of()));
    Rewrite raced =
        new Rewrite("b", write("b", "theirs"), plain, "old", new EditedText("new", List.of()));

    assertThatThrownBy(() -> Rewrite.writeAll(List.of(calm, raced)))
        .isInstanceOf(RunFailure.class)
        .hasMessageEndingWith("no file was changed");
    assertThat(calm.file()).hasContent("old");
    assertThat(raced.file()).hasContent("theirs");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "b");
  }

  @ParameterizedTest
  @CsvSource({"-, standard input", "dump.tar.gz, an archive"})
  void whatCannotBeEditedInPlaceIsRefused(String path, String cause) {
    assertThatThrownBy(
            () -> fixer(Policy.DEFAULT).fix(List.of(path), List.of(), Selection.ALL, false))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "---\napiVersion: v1\nkind: Secret\nmetadata: {name: pull}\n"})
  void leavesAFileThatSopsHasSignedAloneAndFixesTheOthers(String between) throws IOException {
    String signed =
        BALANCED
            + between
            + "sops:\n  mac: ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]\n  version: 3.9.4\n";
    Path secret = write("shop.yaml", signed);
    Path plain = write("bank.yaml", BALANCED.replace("shop", "bank") + "# sops: not yet\n");

    FixResult result = fix();

    assertThat(secret).hasContent(signed);
    assertThat(plain).hasContent(FIXED.replace("shop", "bank") + "# sops: not yet\n");
    assertThat(result.refused())
        .singleElement()
        .extracting(FixResult.Refused::reason)
        .asString()
        .contains("SOPS", "sops edit");
    assertThat(result.remaining())
        .extracting(FixResult.Entry::cluster)
        .containsOnly("clusters/shop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void theDiffOfManyClustersLeadsToTheFixedFile(String lineBreak) throws Exception {
    // The router loses a line, so that old and new line numbers differ from there on.
    String before =
        IntStream.range(0, 20)
            .mapToObj(i -> BALANCED.replace("shop", "shop" + i))
            .collect(Collectors.joining("---\n", PINNED + "---\n", ""))
            .replace("\n", lineBreak);
    Path file = write("all.yaml", before);

    String diff =
        fixer(Policy.DEFAULT, "placement")
            .fix(List.of(file.toString()), List.of(), Selection.ALL, false)
            .files()
            .get(0)
            .diff();

    List<String> after = List.of(Files.readString(file).split("\n", -1));
    assertThat(after.size()).isLessThan(before.split("\n", -1).length);
    assertThat(
            UnifiedDiffUtils.parseUnifiedDiff(
                    List.of(diff.substring(0, diff.length() - 1).split("\n", -1)))
                .applyTo(List.of(before.split("\n", -1))))
        .isEqualTo(after);
  }

  private FixResult fix() {
    return fixer(Policy.DEFAULT).fix(List.of(folder.toString()), List.of(), Selection.ALL, false);
  }

  private static Fixer fixer(Policy policy, String... allowed) {
    return new Fixer(
        Catalog.rulebook(policy), List.of(allowed), Clock.fixed(Snapshots.NOW, ZoneOffset.UTC));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
