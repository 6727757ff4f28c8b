package io.hcpreconciler.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.node.ObjectNode;

class OwnerTest {
  private static final Kind POOL = Kind.NODE_POOL;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'annotations': {'argocd.argoproj.io/tracking-id': 'shop:hypershift.openshift.io/NodePool:clusters/a'} | Argo CD owns it through the Application shop
      'annotations': {'argocd.argoproj.io/tracking-id': 'team_shop:g/NodePool:clusters/a'}, 'labels': {'app.kubernetes.io/instance': 'x'} | Argo CD owns it through the Application team/shop
      'annotations': {'argocd.argoproj.io/tracking-id': ''}                      | Argo CD owns it
      'labels': {'argocd.argoproj.io/instance': 'shop'}                          | Argo CD owns it through the Application shop
      'labels': {'app.kubernetes.io/instance': 'shop'}                           | Argo CD owns it through the Application shop
      'labels': {'app.kubernetes.io/instance': 'a', 'app.kubernetes.io/managed-by': 'Helm'} |
      'labels': {'app.kubernetes.io/instance': 'a', 'app.kubernetes.io/managed-by': 'Helm'}, 'managedFields': [{'manager': 'argocd-controller'}] | Argo CD owns it through the Application a
      'labels': {'app.kubernetes.io/instance': 'a'}, 'managedFields': [{'manager': 'work-agent'}] | ACM owns it
      'managedFields': [{'manager': 'argocd-controller'}]                        | Argo CD owns it
      'labels': {'kustomize.toolkit.fluxcd.io/name': 'a', 'kustomize.toolkit.fluxcd.io/namespace': 'flux-system'} | Flux owns it through the Kustomization flux-system/a
      'labels': {'helm.toolkit.fluxcd.io/name': 'a', 'app.kubernetes.io/instance': 'b'} | Flux owns it through the HelmRelease a
      'annotations': {'apps.open-cluster-management.io/hosting-subscription': 'apps/shop'} | ACM owns it through the Subscription apps/shop
      'ownerReferences': [{'kind': 'AppliedManifestWork', 'name': 'HASH-shop-pools'}] | ACM owns it through the ManifestWork shop-pools
      'ownerReferences': [{'kind': 'AppliedManifestWork'}]                       | ACM owns it
      'managedFields': [{'manager': 'config-policy-controller'}]                 | ACM owns it
      'managedFields': [{'manager': 'work-agent-hub'}]                           | ACM owns it
      'labels': {'hive.openshift.io/managed': 'true'}                            | Hive owns it
      'labels': {'hive.openshift.io/managed': 'true', 'hive.openshift.io/machine-pool': 'worker'} | Hive owns it through the MachinePool worker
      'managedFields': [{'manager': 'kubectl-edit'}, {'manager': 'aro-hcp-kube-applier'}] | ARO HCP owns it
      'managedFields': [{'manager': 'kubectl-edit'}]                             |
      """)
  void theMarksNameTheOwnerHoweverTheObjectWasRead(String metadata, String expected) {
    List<UnaryOperator<ObjectNode>> readings =
        List.of(
            json -> json, POOL::trim, POOL::trimKeepingEdits, json -> POOL.trim(POOL.trim(json)));
    for (UnaryOperator<ObjectNode> reading : readings) {
      Resource pool = new Resource(Api.MANAGEMENT, reading.apply(pool(metadata)));

      assertThat(Owner.of(pool).map(o -> o.owns(pool.ref()).replace(pool.ref().display(), "it")))
          .isEqualTo(Optional.ofNullable(expected));
    }
  }

  @Test
  void onlyTheNamesOfOwnersAreKeptOfTheFieldManagers() {
    String managers =
        """
        'managedFields': [
          {'manager': 'work-agent', 'time': '2026-01-01T00:00:00Z', 'fieldsV1': {'f:spec': {'f:a': {}}}},
          {'manager': 'kubectl-edit', 'fieldsV1': {}}]""";

    assertThat(POOL.trim(pool(managers)).at("/metadata/managedFields"))
        .hasToString("[{\"manager\":\"work-agent\"}]");
    assertThat(Edit.of(new Resource(Api.MANAGEMENT, POOL.trimKeepingEdits(pool(managers)))))
        .hasSize(1);
  }

  private static ObjectNode pool(String metadata) {
    return (ObjectNode)
        Json.mapper()
            .reader()
            .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .readTree(
                "{'kind': 'NodePool', 'metadata': {'name': 'a', %s}}"
                    .formatted(metadata.replace("HASH", "0f".repeat(32))));
  }
}
