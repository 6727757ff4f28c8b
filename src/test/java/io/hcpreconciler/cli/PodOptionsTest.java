package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Result;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the command does for the pods of a CronJob or a Pipeline. */
class PodOptionsTest {
  private final InProcess cli = new InProcess();

  @Test
  void aVolumeThatIsNotWritableNamesFsGroupInAPodOnly() {
    String denied = "cannot write to --out report: permission denied";

    assertThat(Main.withAdvice(denied, Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1")))
        .startsWith(denied)
        .contains("fsGroup");
    assertThat(Main.withAdvice(denied, Map.of())).isEqualTo(denied);
  }

  @Test
  void aResultConfigMapNeedsAPodAndAPlainName() {
    Reports.assertRefused(cli.plan("--result-configmap=result"), 2, "only in a pod");
    Reports.assertRefused(cli.plan("--result-configmap=other/result"), 2, "a ConfigMap's name");
  }

  @Test
  void theLatestReportIsJudgedWhereverItIsNamed() {
    String broken = cli.folder().resolve("broken").toString();
    String healthy = cli.folder().resolve("healthy").toString();
    cli.plan("--from=examples/fleet/healthy", "--out", healthy);
    cli.later(Duration.ofMinutes(1)).plan("--from=examples/fleet/balanced", "--out", broken);

    Result judged = cli.run("merge", "--latest", "--fail-on=error", broken, healthy, "absent");

    assertThat(judged.expectExit(1).stdout())
        .contains("clusters/balanced", broken + "/report.json");
    assertThat(cli.out()).doesNotExist();
    Reports.assertRefused(cli.run("merge", "--latest", "absent"), 2, "no report");
  }
}
