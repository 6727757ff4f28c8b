package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Monitoring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AlertRulesIT {
  @Test
  void theRulesPassTheirTestsInPromtool() {
    assertThat(
            Monitoring.promtool("test", "rules", "src/test/resources/runners/alert-rules.yaml")
                .expectExit(0)
                .stdout())
        .contains("SUCCESS");
  }

  @Test
  void thePrometheusRuleHoldsTheSameRules() throws IOException {
    assertThat(read("jobs/components/monitoring/rules.yaml").path("spec"))
        .isEqualTo(read("examples/alerts.yaml"));
  }

  private static JsonNode read(String file) throws IOException {
    return Manifests.parse(Files.readString(Path.of(file)));
  }
}
