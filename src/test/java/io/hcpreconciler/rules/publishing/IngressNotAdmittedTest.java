package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngressNotAdmittedTest {
  @ParameterizedTest
  @CsvSource({
    "conflicts with: default, spec.domain of its own",
    "security profile has an empty ciphers list, tlsSecurityProfile"
  })
  void theOperatorsReasonIsTheHeadline(String reason, String advice) {
    Finding finding =
        withShard("Admitted False Invalid " + reason).cause("publishing/ingress-not-admitted");

    assertThat(finding.message()).endsWith("IngressController inner: " + reason);
    assertThat(finding.remedy().instructions()).singleElement().asString().contains(advice);
  }

  @Test
  void anAdmittedControllerIsFine() {
    assertThat(withShard("Admitted True Valid").findings()).isEmpty();
  }

  private static TestCluster withShard(String condition) {
    return Routing.serving()
        .shard("inner", TestCluster.LOAD_BALANCED, TestCluster.conditions(1, condition));
  }
}
