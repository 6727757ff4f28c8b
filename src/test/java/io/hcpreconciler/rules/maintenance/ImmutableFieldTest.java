package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ImmutableFieldTest {
  private static Upgradable defined() {
    String fixed = "x-kubernetes-validations: [{rule: self == oldSelf, message: it is immutable}]";
    return new Upgradable()
        .management(
            Upgradable.definition(
                Kind.NODE_POOL,
                "{x-kubernetes-preserve-unknown-fields: true, properties: {clusterName: {%s}}}"
                    .formatted(fixed)))
        .management(
            Upgradable.definition(
                Kind.HOSTED_CLUSTER,
                """
      {x-kubernetes-preserve-unknown-fields: true,
       x-kubernetes-validations: [{rule: self.infrastructureAvailabilityPolicy == oldSelf.infrastructureAvailabilityPolicy}],
       properties: {
         dns: {properties: {baseDomain: {FIXED}, zone: {FIXED}}},
         fips: {default: false, FIXED},
         tags: {x-kubernetes-list-type: set, FIXED},
         ports: {x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {properties: {name: {}, port: {FIXED}}}},
         odd: {x-kubernetes-validations: [{rule: isSemver(oldSelf)}]}}}
      """
                    .replace("FIXED", fixed)));
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        defined()
            .changingCluster("spec: {dns: {baseDomain: other.com}}")
            .row(
                "a field's own rule",
                "",
                "unsafe; error immutable-field: The API server would refuse to change spec.dns.baseDomain of HostedCluster healthy"),
        defined()
            .changingCluster("spec: {dns: {baseDomain: null}}")
            .row("left out of the manifest", "", "safe"),
        defined()
            .changingCluster("spec: {dns: {zone: a}}")
            .row("set for the first time", "", "safe"),
        defined()
            .changingCluster("spec: {fips: true}")
            .row("against a default", "", "unsafe; .*spec.fips .*"),
        defined()
            .changingCluster("spec: {fips: false}")
            .row("the default, written out", "", "safe"),
        defined()
            .changingCluster(
                "spec: {channel: fast, infrastructureAvailabilityPolicy: SingleReplica}")
            .row(
                "the parent's rule names its field",
                "",
                "unsafe; error immutable-field: [^;]*spec.infrastructureAvailabilityPolicy [^;]*"),
        defined()
            .cluster("spec: {tags: [a, b]}")
            .changingCluster("spec: {tags: [b, a]}")
            .row("a set in another order", "", "safe"),
        defined()
            .cluster("spec: {ports: [{name: a, port: 1}]}")
            .changingCluster("spec: {ports: [{name: b, port: 2}, {name: a, port: 1}]}")
            .row("an item is added", "", "safe"),
        defined()
            .cluster("spec: {ports: [{name: a, port: 1}]}")
            .changingCluster("spec: {ports: [{name: a, port: 2}]}")
            .row("an item is changed", "", "unsafe; error immutable-field: [^;]*spec.ports[^;]*"),
        defined()
            .cluster("spec: {odd: a}")
            .changingCluster("spec: {odd: b}")
            .row(
                "a function that only the server has",
                "",
                "unknown; \\? the CRD's rule .* cannot be judged.*"),
        defined()
            .changingPool("spec: {clusterName: other}")
            .row(
                "a pool stays with its cluster",
                "",
                "unsafe; .*refuse to change spec.clusterName of NodePool healthy.*"),
        new Upgradable()
            .without(Kind.CRD)
            .changingCluster("spec: {channel: fast}")
            .row("no CRD", "", "unknown; \\? only the CRD of HostedCluster.*"),
        new Upgradable()
            .without(Kind.CRD)
            .changingCluster("metadata: {labels: {a: b}}")
            .row("no CRD, and only a label", "", "safe"));
  }
}
