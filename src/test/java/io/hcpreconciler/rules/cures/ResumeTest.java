package io.hcpreconciler.rules.cures;

import static io.hcpreconciler.rules.cures.Troubles.paused;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ResumeTest {
  private static final String BOTH = "patch demo, patch a";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.RESUME)
        .offered("no backup is left", paused(), BOTH)
        .offered(
            "its backup has failed", with(Input.BACKUPS, "nightly", "[clusters]", "Failed"), BOTH)
        .offered(
            "another cluster's runs",
            with(Input.BACKUPS, "nightly", "[others]", "InProgress"),
            BOTH)
        .offered(
            "a person has paused a pool", paused().pool("b", "{spec: {pausedUntil: 'true'}}"), BOTH)
        .offered(
            "only the pool is left",
            TestCluster.hosted()
                .pool("a", Troubles.BY_THE_PLUGIN, Troubles.INACTIVE)
                .none(Input.BACKUPS, Input.RESTORES),
            "patch a")
        .withheld(
            "its backup runs",
            with(Input.BACKUPS, "nightly", "[clusters-demo]", "InProgress"),
            "nightly is InProgress")
        .withheld(
            "it is being finalized",
            with(Input.BACKUPS, "nightly", "[clusters]", "FinalizingPartiallyFailed"),
            "is Finalizing")
        .withheld("it has no phase yet", with(Input.BACKUPS, "nightly", "[clusters]", ""), "is New")
        .withheld(
            "one of every namespace runs",
            with(Input.BACKUPS, "all", "[]", "Queued"),
            "all is Queued")
        .withheld(
            "one with a wildcard runs",
            with(Input.BACKUPS, "all", "['clu*']", "InProgress"),
            "all is")
        .withheld(
            "one with its name runs",
            with(Input.BACKUPS, "demo-7", "[others]", "InProgress"),
            "demo-7 is")
        .withheld(
            "a restore runs", with(Input.RESTORES, "back", "[clusters]", "InProgress"), "Restore")
        .withheld("backups are forbidden", paused().forbidden(Input.BACKUPS), "forbidden")
        .withheld("the files lack them", paused().absent(Input.BACKUPS), "not in the files")
        .withheld(
            "another read has failed", paused().forbidden(Input.MANAGEMENT_NODES), "forbidden")
        .offered("the guest does not answer", paused().forbidden(Input.NODES), BOTH)
        .withheld(
            "a person has paused the cluster since",
            paused()
                .edit(
                    Input.HOSTED_CLUSTER,
                    "demo",
                    "{metadata: {annotations: {oadp.openshift.io/paused-by: ''}}}"),
            "somebody else")
        .silent(
            "a person has given the pause a date",
            TestCluster.hosted()
                .upgrading(600)
                .edit(
                    Input.HOSTED_CLUSTER,
                    "demo",
                    Troubles.BY_THE_PLUGIN,
                    Troubles.INACTIVE,
                    "{spec: {pausedUntil: '2030-01-01T00:00:00Z'}}"))
        .silent(
            "it is being deleted",
            paused().edit(Input.HOSTED_CLUSTER, "demo", TestCluster.deleting(600, "x")))
        .tests();
  }

  @Test
  void itRemovesThePauseAndBothAnnotations() {
    assertThat(
            TestCluster.writes(
                paused().wholeReport().causes().stream()
                    .filter(each -> each.cure().isPresent())
                    .findFirst()
                    .orElseThrow()))
        .hasSize(6)
        .contains(
            "demo remove /spec/pausedUntil",
            "a remove /metadata/annotations/oadp.openshift.io~1paused-by",
            "a remove /metadata/annotations/oadp.openshift.io~1paused-at");
  }

  private static TestCluster with(Input input, String name, String namespaces, String phase) {
    return paused()
        .add(
            input,
            name,
            "{spec: {includedNamespaces: %s}, status: {phase: '%s'}}".formatted(namespaces, phase));
  }
}
