package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The webhook across a plan and an apply of real clusters. */
@RealCluster
class NoticesIT {
  @Test
  void aFindingThatHealsBetweenPlanAndApplyIsToldAsCuredOnce() throws IOException {
    ControlPlane guest = Planes.secondGuest();
    Scenarios.pinned("clusters", "pinned", guest);
    try (ChatServer chat = new ChatServer()) {
      InProcess cli =
          InProcess.against(Planes.management().administrator(ControlPlane.PRODUCT_USER).file())
              .env("HCP_RECONCILER_WEBHOOK", chat.url());
      Path reviewed =
          Files.writeString(
              cli.folder().resolve("reviewed.json"), cli.plan().expectExit(0).stdout());
      guest.patch(
          guest.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default"),
          "spec: {nodePlacement: null}");
      Scenarios.awaitRouters(guest, 2, 0);

      Result apply = cli.run("apply", reviewed.toString(), "-o", "json").expectExit(0);

      assertThat(apply.json().findValuesAsString("outcome")).containsExactly("stale");
      assertThat(chat.headlines())
          .containsExactly("hcp-reconciler: 1 new", "hcp-reconciler: 1 cured");
      assertThat(chat.messages().get(1))
          .contains("cured: error in clusters/pinned", "placement/router-pinned");
      cli.plan().expectExit(0);
      assertThat(chat.messages()).hasSize(2);
    }
  }
}
