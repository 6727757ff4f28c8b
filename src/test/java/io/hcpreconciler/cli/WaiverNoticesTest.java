package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaiverNoticesTest {
  private static final String CLUSTER =
      """
      apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
      metadata: {name: %s, namespace: clusters, annotations: {%s}}
      spec:
        platform: {type: Agent}
        services: [{service: Ignition, servicePublishingStrategy: {type: LoadBalancer}}]
      """;

  private final InProcess cli = new InProcess();
  private final Path fleet = cli.folder().resolve("fleet");

  @BeforeEach
  void twoClusters() throws IOException {
    Files.createDirectory(fleet);
    Files.writeString(fleet.resolve("a.yaml"), CLUSTER.formatted("a", ""));
    Files.writeString(fleet.resolve("b.yaml"), CLUSTER.formatted("b", ""));
    Files.writeString(cli.folder().resolve("broken.yaml"), "kind: HostedCluster\nspec: [");
  }

  @ParameterizedTest
  @CsvSource({
    "--from @/fleet, true",
    "--from @/fleet --shard 0/2, true",
    "--from @/fleet --shard 1/2, true",
    "--from @/fleet --cluster clusters/a, false",
    "--from @/fleet -n other, false",
    "--from @/fleet --exclude b.yaml, false",
    "--from @/fleet/a.yaml, false",
    "--from @, false"
  })
  void aClusterIsCalledGoneOnlyByARunThatListedTheWholeFleet(String options, boolean told)
      throws IOException {
    waive("- {cluster: clusters/b, reason: here}\n- {cluster: clusters/old, reason: gone}");

    Result result =
        cli.plan(
            Stream.of(options.split(" ", -1))
                .map(word -> word.replace("@", cli.folder().toString()))
                .toArray(String[]::new));

    assertThat(result.exit()).isIn(0, 3);
    assertThat(
            result
                .stderr()
                .lines()
                .filter(line -> line.contains("waivers["))
                .map(line -> line.replaceFirst(".*/team", "team")))
        .isEqualTo(
            told
                ? List.of(
                    "team.yml:4: waivers[1]: this run found no cluster 'clusters/old'; if it is gone, remove the waiver")
                : List.of());
  }

  @Test
  void anExpiredWaiverIsNamedAndSoIsItInTheFindingsThatItCovered() throws IOException {
    waive(
        "- {cluster: clusters/a, reason: until spring, expires: 2020-03-31}\n- {rule: placement, reason: holds, expires: 2999-01-01}");
    Files.writeString(
        fleet.resolve("c.yaml"),
        CLUSTER.formatted(
            "c",
            "hcp-reconciler.io/waive: publishing, hcp-reconciler.io/waive-reason: soon, hcp-reconciler.io/waive-expires: never"));
    String notice =
        "team.yml:3: waivers[0]: this waiver expired at 2020-04-01T00:00:00Z: until spring";

    Result plan = cli.plan("--from", fleet.toString()).expectExit(0);

    assertThat(plan.stderr()).contains(notice).doesNotContain("waivers[1]");
    assertThat(Reports.cluster(plan.json(), "clusters/a").toString())
        .contains("Its waiver expired at 2020-04-01T00:00:00Z: until spring");
    assertThat(Reports.cluster(plan.json(), "clusters/b").toString()).doesNotContain("Its waiver");
    assertThat(Reports.cluster(plan.json(), "clusters/c").toString())
        .contains("Its waiver has an expiry that cannot be read: soon");
    assertThat(cli.run("fix", "--dry-run", fleet.toString()).stderr()).contains(notice);
  }

  private void waive(String waivers) throws IOException {
    Path file =
        Files.writeString(
            Scratch.folder("config").resolve("team.yml"),
            "apiVersion: hcp-reconciler/v1\nwaivers:\n" + waivers);
    cli.env("HCP_RECONCILER_CONFIG", file.toString());
  }
}
