package io.hcpreconciler.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;

class WebhookMessageTest {
  @Test
  void whatNeedsAPersonComesFirstWithItsAdviceAsText() {
    Notice asks = asking("Run apply --delete-unready", "Or: kubectl delete pod\n<!here>");

    assertThat(WebhookMessage.text(List.of(asks.as(Notice.Event.GIVEN_UP), asks)))
        .isEqualTo(
            """
            hcp-reconciler: 1 needs person, 1 given up
            • needs person: error in a/b: stuck (a/rule) → Run apply --delete-unready → Or: kubectl delete pod &lt;!here&gt;
            • given up: error in a/b: stuck (a/rule)\
            """);
  }

  @Test
  void aCommandIsNeverCutShort() {
    assertThat(
            WebhookMessage.text(
                List.of(asking("Look", "kubectl delete pod " + "a ".repeat(2_000)))))
        .endsWith("(a/rule) → Look → the rest is in the report");
  }

  private static Notice asking(String... advice) {
    return new Notice(
        Notice.Event.NEEDS_PERSON,
        "a/b",
        null,
        "f",
        "a/rule",
        Severity.ERROR,
        "stuck",
        List.of(advice));
  }
}
