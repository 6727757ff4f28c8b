package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.hosted;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterSelectorInvalidTest {
  private static TestCluster selectingBy(String expression) {
    return hosted()
        .workers(3)
        .ingress(
            "{spec: {nodePlacement: {nodeSelector: {matchExpressions: [{key: kubernetes.io/os, %s}]}}}}"
                .formatted(expression));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "operator: Exists",
        "operator: NotIn, values: [windows]",
        "operator: In, values: [linux, windows]"
      })
  void anExpressionThatIsNoPlainLabelIsTheOnlyFinding(String expression) {
    assertThat(selectingBy(expression).outline())
        .containsExactly("error placement/router-selector-invalid default");
  }

  @Test
  void inWithOneValueIsAPlainLabel() {
    assertThat(selectingBy("operator: In, values: [linux]").outline()).isEmpty();
  }
}
