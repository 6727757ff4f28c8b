package io.hcpreconciler.apply;

import static io.hcpreconciler.apply.Applies.apply;
import static io.hcpreconciler.apply.Applies.changed;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.job.PostgresServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A real PostgreSQL that stops answering, and leaves its connections open. */
@RealCluster
class SilentDatabaseIT {
  @Test
  void applyEndsWithExitCode4AndTheNextRunFinishesTheRemedy() throws IOException {
    ControlPlane plane = Planes.standalone();
    Scenarios.pinRouters(Scenarios.guest(plane, "worker-1", "worker-2", "worker-3"), "worker-1");

    try (PostgresServer postgres = new PostgresServer();
        Tripwire tripwire = new Tripwire(plane)) {
      InProcess cli =
          InProcess.against(tripwire.kubeconfig())
              .env("HCP_RECONCILER_STATE", postgres.url() + "&socketTimeout=3");
      tripwire.at(Tripwire.Request::isChange, Tripwire.Fate.DELAYED, postgres::freeze);
      Result silent;
      try {
        silent = apply(cli, "--allow", "placement");
      } finally {
        postgres.thaw();
      }

      Reports.assertRefused(silent, 4, "the PostgreSQL state database failed", "run again");
      cli.env("HCP_RECONCILER_STATE", postgres.url());
      assertThat(apply(cli, "--allow", "placement").expectExit(0).stdout()).contains("\"cured\"");
      assertThat(changed(plane)).hasSize(1);
    }
  }
}
