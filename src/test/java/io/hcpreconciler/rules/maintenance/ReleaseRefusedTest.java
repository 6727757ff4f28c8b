package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;
import static io.hcpreconciler.rules.maintenance.Upgradable.release;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReleaseRefusedTest {
  private static final String SDN = "spec: {networking: {networkType: OpenShiftSDN}}";

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable().row("the next minor", NEXT, "go"),
        new Upgradable().row("a later patch", "--upgrade 4.17.20", "go"),
        new Upgradable().row("an earlier patch", "--upgrade 4.17.2", "go"),
        new Upgradable().row("where it is", "--upgrade 4.17.14", "go"),
        new Upgradable()
            .row(
                "an earlier minor",
                "--upgrade 4.16.9",
                "refused; error release-refused: 4.16.9 is a y-stream downgrade from 4.17.14"),
        new Upgradable()
            .row(
                "two minors",
                "--upgrade 4.19.0",
                "unknown; \\? 4.17.14 to 4.19.0 is not a supported step.*"),
        new Upgradable()
            .row(
                "beyond the operator",
                "--upgrade 4.20.0",
                "refused; error release-unsupported: Release 4.20.0 is too new.*"),
        new Upgradable()
            .cluster(SDN)
            .row(
                "OpenShiftSDN",
                NEXT,
                "refused; error release-refused: A cluster on OpenShiftSDN cannot[^;]*"),
        new Upgradable().cluster(SDN).row("a patch on OpenShiftSDN", "--upgrade 4.17.20", "go"),
        new Upgradable()
            .cluster(
                "metadata: {annotations: {hypershift.openshift.io/skip-release-image-validation: ''}}")
            .row(
                "HyperShift does not check",
                "--upgrade 4.16.9",
                "unknown; \\? .*not a supported step.*"),
        new Upgradable()
            .pool("spec: {arch: arm64}")
            .row(
                "an image for another architecture",
                "--upgrade quay.io/a/b:4.18.3-x86_64",
                "refused; error release-refused: NodePool healthy is arm64, and the release is only for amd64"),
        new Upgradable()
            .pool("spec: {arch: arm64}")
            .row("an image for all", "--upgrade quay.io/a/b:4.18.3-multi", "go"),
        new Upgradable()
            .changingPool(release("4.16.9"))
            .row(
                "a pool alone goes back",
                "",
                "refused; error release-refused: 4.16.9 is a y-stream downgrade of NodePool healthy from 4.17.14; warning nodes-replaced[^;]*"));
  }
}
