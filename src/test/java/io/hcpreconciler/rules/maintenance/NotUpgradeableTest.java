package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NotUpgradeableTest {

  private static Upgradable objecting(String status) {
    return new Upgradable()
        .cluster(
            "status: {conditions: [{type: Available, status: 'True'}, {type: ClusterVersionUpgradeable, status: '%s', message: storage objects}]}"
                .formatted(status));
  }

  private static String force(String version) {
    return "metadata: {annotations: {hypershift.openshift.io/force-upgrade-to: '%s'}}"
        .formatted(Upgradable.IMAGE.formatted(version));
  }

  private static Upgradable forcedTo(String version) {
    return objecting("False").cluster(force(version));
  }

  private static Upgradable gated(String key, String acknowledged) {
    return new Upgradable()
        .guest(
            Manifests.object(
                Kind.CONFIG_MAP,
                "openshift-config-managed",
                "admin-gates",
                "data: {%s: read this}".formatted(key)))
        .guest(
            Manifests.object(
                Kind.CONFIG_MAP, "openshift-config", "admin-acks", "data: " + acknowledged));
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        objecting("False")
            .row(
                "False",
                NEXT,
                "refused; error not-upgradeable: The cluster is not Upgradeable.*storage objects"),
        objecting("Unknown").row("Unknown", NEXT, "refused; error not-upgradeable.*"),
        objecting("False").row("a patch is not held", "--upgrade 4.17.20", "go"),
        forcedTo("4.18.3")
            .row("forced", NEXT, "go; warning not-upgradeable: The upgrade is forced.*"),
        forcedTo("4.17.14")
            .row(
                "a stale annotation holds a patch too",
                "--upgrade 4.17.20",
                "refused; error not-upgradeable: The annotation force-upgrade-to names another release.*"),
        new Upgradable()
            .cluster(force("4.17.14"))
            .row("a stale annotation while it is Upgradeable", NEXT, "go"),
        gated("ack-4.17-api", "{}")
            .row(
                "an open gate",
                NEXT,
                "refused; error not-upgradeable: .*nobody has acknowledged ack-4.17-api"),
        gated("ack-4.17-api", "{ack-4.17-api: 'true'}").row("acknowledged", NEXT, "go"),
        gated("ack-4.16-api", "{}").row("an earlier release's gate", NEXT, "go"),
        new Upgradable()
            .cluster("status: {conditions: [{type: Available, status: 'True'}]}")
            .row("neither the condition nor the gates", NEXT, "unknown; \\? .*gates.*"));
  }
}
