package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A password in a cluster's objects, looked for in all that the commands print and write. */
@RealCluster
class CredentialsIT {
  private static final String PASSWORD = "correct-horse";

  @Test
  void aLiveClustersPasswordsReachNoOutputAndNoFile() throws IOException {
    new Hosted("clusters", "proxied")
        .publish("OAuthServer", "LoadBalancer")
        .with(
            """
            metadata: {annotations: {source: 'https://%1$s@git.test/fleet'}}
            spec:
              configuration:
                proxy: {httpProxy: 'http://me:%1$s@proxy.test', httpsProxy: 'me:%1$s@proxy.test'}
            """
                .formatted(PASSWORD))
        .declare();
    InProcess cli = InProcess.against(Planes.management().kubeconfig());

    Result plan = cli.plan("--format=html,junit,sarif,markdown").expectExit(0);
    cli.run("snapshot", cli.folder().resolve("snapshot").toString()).expectExit(0);

    assertThat(plan.stdout() + plan.stderr())
        .doesNotContain(PASSWORD)
        .contains(
            "http://me:[hidden]@proxy.test",
            "put them back in /metadata/annotations/source, /spec/configuration/proxy/httpProxy");
    try (Stream<Path> files = Files.walk(cli.folder())) {
      assertThat(files.filter(Files::isRegularFile))
          .anyMatch(file -> file.endsWith("state.mv.db"))
          .anyMatch(file -> file.startsWith(cli.folder().resolve("snapshot")))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(PASSWORD));
    }
  }

  @Test
  void fixKeepsAPasswordInItsFileAndOutOfItsDiff() throws IOException {
    InProcess cli = new InProcess();
    String comment = " # http://me:" + PASSWORD + "@proxy.test";
    Path manifest =
        Files.writeString(
            cli.folder().resolve("cluster.yaml"),
            Files.readString(Path.of("examples/fleet/balanced/hostedcluster.yaml"))
                .replace("servicePublishingStrategy:", "servicePublishingStrategy:" + comment));

    Result fix = cli.run("fix", "--dry-run", manifest.toString()).expectExit(0);
    cli.run("fix", manifest.toString()).expectExit(0);

    assertThat(fix.stdout() + fix.stderr()).contains("me:[hidden]@").doesNotContain(PASSWORD);
    assertThat(manifest).content().contains(comment).doesNotContain("[hidden]");
  }
}
