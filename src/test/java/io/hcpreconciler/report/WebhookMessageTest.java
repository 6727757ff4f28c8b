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

  @Test
  void aCauseInSeveralClustersIsOneLineForEachEvent() {
    Notice.Shared node = new Notice.Shared("i", "a/lost", "Node hub-1 is gone", null);
    Notice.Shared other = new Notice.Shared("j", "a/lost", "Node hub-2 is gone", null);

    assertThat(
            WebhookMessage.text(
                List.of(
                    sharing(Notice.Event.NEW, "a/x", other),
                    sharing(Notice.Event.NEW, "a/c", node),
                    sharing(Notice.Event.NEW, "a/b", node),
                    sharing(Notice.Event.NEW, "a/b", node),
                    sharing(Notice.Event.CURED, "a/d", other),
                    sharing(Notice.Event.CURED, "a/e", other))))
        .isEqualTo(
            """
            hcp-reconciler: 2 new, 1 cured
            • new: error in 2 clusters: Node hub-1 is gone, which hits a/b and a/c (a/lost)
            • new: error in a/x: stranded (a/rule)
            • cured: error in 2 clusters: Node hub-2 is gone, which hits a/d and a/e (a/lost)\
            """);
  }

  @Test
  void aNewFindingNamesItsHubAndCarriesItsRemedyReadyToPaste() {
    Notice found =
        new Notice(
            Notice.Event.NEW,
            "a/b",
            "https://hub:6443",
            "east",
            "f",
            "a/rule",
            Severity.ERROR,
            "stuck @here",
            List.of("Evict the pods", "hcp-reconciler apply --cluster a/b@east"),
            null,
            null,
            null);

    assertThat(WebhookMessage.text(List.of(found, found.as(Notice.Event.CURED))).lines().skip(1))
        .containsExactly(
            "• new: error in a/b on east: stuck @\u200bhere (a/rule) → Evict the pods → hcp-reconciler apply --cluster a/b@east",
            "• cured: error in a/b on east: stuck @\u200bhere (a/rule)");
  }

  private static Notice sharing(Notice.Event event, String cluster, Notice.Shared cause) {
    return new Notice(
        event,
        cluster,
        null,
        null,
        "f",
        "a/rule",
        Severity.ERROR,
        "stranded",
        null,
        null,
        cause,
        null);
  }

  private static Notice asking(String... advice) {
    return new Notice(
        Notice.Event.NEEDS_PERSON,
        "a/b",
        null,
        null,
        "f",
        "a/rule",
        Severity.ERROR,
        "stuck",
        null,
        List.of(advice),
        null,
        null);
  }
}
