package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.OpenShift;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NoRoomTest {
  private static final String NONE = "x: 1 displaced pod would have no node: web";
  private static final String PORT = "containers: [{name: main, ports: [{hostPort: 443}]}]";

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        row("there is room", web("a1 b1", Fleet.cpu(4)), ""),
        row(
            "another cluster has it",
            web("a1 b1", Fleet.cpu(4)).cluster("y", "SingleReplica").pods("db", "b1", Fleet.cpu(1)),
            NONE),
        row(
            "so has a pod of the management cluster",
            web("a1 b1", Fleet.cpu(4)).namespace("shop").pods("db", "b1", Fleet.cpu(1)),
            NONE),
        row(
            "two clusters want the same room",
            web("a1 b1", Fleet.cpu(3)).cluster("y", "SingleReplica").pods("db", "a1", Fleet.cpu(3)),
            "x: 1 displaced pod may find no node: web; y: 1 displaced pod may find no node: db"),
        row(
            "and each can have a node",
            web("a1 b1 c1", Fleet.cpu(3))
                .cluster("y", "SingleReplica")
                .pods("db", "a1", Fleet.cpu(3)),
            ""),
        row(
            "the other node is cordoned",
            web("a1 b1", "").edit(Kind.NODE, "b1", "spec: {unschedulable: true}"),
            NONE),
        row(
            "a host port is taken in another namespace",
            web("a1 b1", PORT).namespace("shop").pods("db", "b1", PORT),
            NONE),
        row(
            "every other zone has a replica",
            new Fleet("a1 b1 b2")
                .cluster("x", "HighlyAvailable")
                .pods("web", "a1 b1", Fleet.APART_BY_ZONE),
            NONE),
        row(
            "its volume's zone has a spare node",
            web("a1 a2 b1", "").volume("web-0", OpenShift.ZONE, "a"),
            ""),
        row("or has none", web("a1 b1", "").volume("web-0", OpenShift.ZONE, "a"), NONE),
        row(
            "its volume is local",
            web("a1 a2", "").volume("web-0", OpenShift.HOSTNAME, "a1"),
            NONE),
        row(
            "the model does not know",
            web("a1 b1", "schedulerName: own"),
            "x? the scheduling model does not cover another scheduler"));
  }

  private static Fleet web(String nodes, String spec) {
    return new Fleet(nodes).cluster("x", "SingleReplica").pods("web", "a1", spec);
  }

  private static DynamicTest row(String name, Fleet fleet, String said) {
    return fleet.row(name, "no-room", "--drain a1", said);
  }
}
