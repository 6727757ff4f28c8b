package io.hcpreconciler.fix;

import static io.hcpreconciler.fix.Checkout.PIN;
import static io.hcpreconciler.fix.Checkout.ROUTER;
import static io.hcpreconciler.fix.Checkout.UNPIN;
import static io.hcpreconciler.fix.Checkout.UNPINNED;
import static io.hcpreconciler.fix.Checkout.ofRouter;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Conda;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code fix --report} in kustomize overlays, with the real kubectl. */
class OverlayFixIT {
  private static final String SHOP = "overlays/shop/kustomization.yaml";
  private static final String ON_BASE = "resources:\n  - ../../base  # the fleet's\n";
  private static final String FREE = ROUTER.replaceFirst("(?s)  nodePlacement:.*", "");

  private Checkout repository;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    repository =
        new Checkout(folder)
            .with("base/kustomization.yaml", "resources: [router.yaml]\n")
            .with("base/router.yaml", ROUTER)
            .with("overlays/blog/kustomization.yaml", ON_BASE)
            .with(SHOP, ON_BASE);
    repository.remedy("clusters/shop", ofRouter(UNPIN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "overlays/shop"})
  void aSharedBaseIsOverriddenInTheClustersOverlay(String path) throws IOException {
    repository.with("kustomization.yaml", "resources: [overlays/shop]\n");

    assertThat(repository.outcome(fix(path))).isEqualTo(SHOP);

    assertThat(repository.text(SHOP))
        .isEqualTo(
            ON_BASE
                + """
                patches:
                  - target:
                      kind: IngressController
                      name: default
                    patch: |-
                      - op: remove
                        path: /spec/nodePlacement/nodeSelector
                """);
    assertThat(fix(path).done()).hasSize(1);
  }

  @Test
  void aBaseOfOneOverlayIsEdited() throws IOException {
    repository.with("overlays/blog/kustomization.yaml", "resources: []\n");

    assertThat(repository.outcome(fix(""))).isEqualTo("base/router.yaml");
    assertThat(repository.text("base/router.yaml")).isEqualTo(UNPINNED);
  }

  @Test
  void aMergePatchIsEditedBesideAGenerator() throws IOException {
    repository
        .with("base/router.yaml", FREE)
        .with(
            SHOP,
            ON_BASE
                + "patches: [{path: pin.yaml}]\nconfigMapGenerator: [{name: a, files: [key=a.txt]}]\n")
        .with("overlays/shop/a.txt", "text")
        .with("overlays/shop/pin.yaml", ROUTER);

    assertThat(repository.outcome(fix(""))).isEqualTo("overlays/shop/pin.yaml");
    assertThat(repository.text("overlays/shop/pin.yaml")).isEqualTo(UNPINNED);
  }

  @Test
  void anInlinePatchIsEditedWhereItStands() throws IOException {
    String patch =
        """
        patches:
        - target: {kind: IngressController}
          patch: |
            # DNS leads there
            - op: add
              path: /spec/nodePlacement
              value: %s
        """;
    repository.with("base/router.yaml", FREE).with(SHOP, ON_BASE + patch.formatted(PIN));

    assertThat(repository.outcome(fix(""))).isEqualTo(SHOP);
    assertThat(repository.text(SHOP)).isEqualTo(ON_BASE + patch.formatted("{}"));
  }

  @Test
  void anOperationThatOnlyPinsGoes() throws IOException {
    repository
        .with("base/router.yaml", UNPINNED)
        .with(SHOP, ON_BASE + "patches: [{path: pin.yaml, target: {kind: IngressController}}]\n")
        .with(
            "overlays/shop/pin.yaml",
            "- {op: add, path: /spec/nodePlacement/nodeSelector, value: {matchLabels: {kubernetes.io/hostname: worker-1}}}\n");

    FixResult result = fix("");

    assertThat(result.fixed()).hasSize(1);
    assertThat(repository.changed()).containsExactly("overlays/shop/pin.yaml");
    assertThat(fix("").done()).hasSize(1);
  }

  @Test
  void anOverlayThatAnotherClusterBuildsOnIsNotTakenForThatOnes() throws IOException {
    repository.with(
        "overlays/blog/kustomization.yaml",
        "resources: [../shop]\nnamespace: openshift-ingress-operator\n");

    assertThat(repository.outcome(fix(""))).contains("only other clusters' files");
  }

  @Test
  void withoutAProgramNothingSharedOrPatchedIsEdited() throws IOException {
    assertThat(repository.outcome(repository.fix()))
        .contains("overlays/blog and overlays/shop share it");

    repository.with(SHOP, ON_BASE + "namePrefix: ''\n");
    FixResult result = repository.fix();

    assertThat(repository.outcome(result)).contains("may come from " + SHOP, "no kustomize");
    assertThat(result.summary().incomplete()).isOne();
  }

  private FixResult fix(String path) throws IOException {
    return repository.fix(path, Conda.KUBERNETES.program("kubectl").getParent().toString());
  }
}
