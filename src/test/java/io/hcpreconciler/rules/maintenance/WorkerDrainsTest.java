package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Fleet.APART_BY_NODE;
import static io.hcpreconciler.rules.maintenance.Fleet.cpu;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class WorkerDrainsTest {
  private static final String SURGE = "management: {upgradeType: Replace}";
  private static final String NO_SURGE = replace(0, "1");
  private static final String IN_PLACE = "management: {upgradeType: InPlace}";
  private static final String HOSTNAME = "kubernetes.io/hostname";
  private static final String ONE = "maxUnavailable: 1";

  private static String replace(int surge, String unavailable) {
    return "management: {upgradeType: Replace, replace: {strategy: RollingUpdate, rollingUpdate: {maxSurge: %d, maxUnavailable: %s}}}"
        .formatted(surge, unavailable);
  }

  private static Fleet guest(String nodes) {
    return new Fleet(nodes).without(Kind.POD).without(Kind.DISRUPTION_BUDGET).namespace("shop");
  }

  private static Fleet web(String nodes, String on, String spec, String budget) {
    return guest(nodes).pods("web", on, spec).budget("web", budget);
  }

  private static Fleet local() {
    return web("a1 a2 a3", "a1 a2", "", ONE)
        .volume("web-0", HOSTNAME, "a1")
        .volume("web-1", HOSTNAME, "a2");
  }

  private static Fleet twoApart() {
    return web("a1 a2 a3", "a1 a2 a3", APART_BY_NODE, ONE)
        .pods("db", "a1 a2 a3", APART_BY_NODE)
        .budget("db", ONE);
  }

  /** Both may end up on a2, and the other pods may then fill a1. */
  private static Fleet tight() {
    return web("a1 a2", "a1 a2", cpu(1), ONE).pods("big", "a1", cpu(3)).pods("small", "a2", cpu(1));
  }

  private static List<Verdict> verdicts(Cluster cluster) {
    WorkerDrains rule = new WorkerDrains(pool -> true);
    return rule.check(cluster.showing(rule.declaration().inputs()), Thresholds.DEFAULT).toList();
  }

  private static DynamicTest row(String name, Fleet guest, String pool, String said) {
    return DynamicTest.dynamicTest(
        name,
        () ->
            assertThat(
                    verdicts(guest.asGuest(pool)).stream()
                        .map(
                            each ->
                                each instanceof Problem problem
                                    ? problem.severity() + " " + problem.message()
                                    : "? " + ((Verdict.Unsure) each).reason())
                        .collect(Collectors.joining("; ")))
                .matches(said));
  }

  @TestFactory
  Stream<DynamicTest> eachWorkerIsDrainedByItsPoolsStrategy() {
    String spread =
        "topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: APP}}}]";
    return Stream.of(
        row("replicas kept apart", twoApart(), IN_PLACE, ""),
        row(
            "a budget that allows no eviction",
            web("a1 a2", "a2", "", "minAvailable: 1"),
            SURGE,
            "ERROR The budget web would stall the drain: it needs 1 healthy pod, and has 1 \\(evicting shop/web-0 from a2\\)"),
        row(
            "a timeout forces the drain",
            web("a1 a2", "a2", "", "minAvailable: 1"),
            SURGE + ", nodeDrainTimeout: 10m",
            "WARNING .*after the nodeDrainTimeout of 10m, the node goes with its pods"),
        row(
            "a timeout of zero is none",
            web("a1 a2", "a2", "", "minAvailable: 1"),
            SURGE + ", nodeDrainTimeout: 0s",
            "ERROR .*"),
        row(
            "an update in place has no timeout",
            web("a1 a2", "a2", "", "minAvailable: 1"),
            IN_PLACE + ", nodeDrainTimeout: 10m",
            "ERROR .*"),
        row(
            "a replica is down",
            web("a1 a2", "a1 a2", "", ONE).unready("web-0"),
            SURGE,
            "ERROR .*from a2\\)"),
        row("the only node, with a surge", web("a1", "a1 a1", cpu(2), ONE), SURGE, ""),
        row(
            "the only node, with none",
            web("a1", "a1 a1", cpu(2), ONE),
            NO_SURGE,
            "ERROR .* would .*"),
        row(
            "the only node, in place",
            web("a1", "a1 a1", cpu(2), ONE),
            IN_PLACE,
            "ERROR .* would .*"),
        row(
            "pods gather, and have room to leave",
            web("a1 a2", "a1 a2", cpu(1), ONE),
            IN_PLACE,
            ""),
        row("pods gather, and may have none", tight(), IN_PLACE, "ERROR .* may stall .*"),
        row("a surge is that room", tight(), SURGE, ""),
        row("pods too large to gather", web("a1 a2", "a1 a2", cpu(3), ONE), IN_PLACE, ""),
        row("local volumes return in place", local(), IN_PLACE, ""),
        row("local volumes go with a surge", local(), SURGE, "ERROR The budget web would .*"),
        row("local volumes go without one", local(), NO_SURGE, "ERROR The budget web would .*"),
        row(
            "zonal volumes reach the new node",
            web("a1 b1", "a1 b1", "", ONE)
                .volume("web-0", "topology.kubernetes.io/zone", "a")
                .volume("web-1", "topology.kubernetes.io/zone", "b"),
            SURGE,
            ""),
        row(
            "pinned by hostname",
            web("a1 a2", "a1 a1", "nodeSelector: {%s: a1}".formatted(HOSTNAME), ONE),
            SURGE,
            "ERROR .*from a1\\)"),
        row(
            "a volume that was not seen",
            web("a1 a2", "a1 a2", APART_BY_NODE, ONE).claims("web-0"),
            SURGE,
            "\\? a volume of shop/web-0 was not seen, and may tie it to a1"),
        row(
            "two nodes at once wait for each other",
            twoApart(),
            replace(0, "2"),
            "ERROR .* db .* and 1 other node\\); ERROR .* web .*"),
        row("a percentage is rounded down", twoApart(), replace(0, "'50%'"), ""),
        row(
            "one budget only makes them take turns",
            web("a1 a2 a3", "a1 a2 a3", APART_BY_NODE, ONE),
            replace(0, "2"),
            ""),
        row(
            "a spread over nodes",
            web("a1 a2", "a1 a2", spread.formatted(HOSTNAME), ONE),
            IN_PLACE,
            ""),
        row(
            "a spread over zones",
            web("a1 b1", "a1 b1", spread.formatted("topology.kubernetes.io/zone"), ONE),
            IN_PLACE,
            "\\? .*hard spread.*"),
        row(
            "no budgets in the files",
            guest("a1").pods("web", "a1", ""),
            SURGE,
            "\\? the files lack the guest's disruption budgets"),
        row(
            "no pods in the files",
            guest("a1").budget("web", ONE),
            SURGE,
            "\\? the files lack the guest's pods"),
        row(
            "too few pods in the files",
            web("a1 a2", "a1", "", ONE)
                .edit(
                    Kind.DISRUPTION_BUDGET,
                    "web",
                    "status: {desiredHealthy: 0, currentHealthy: 2, disruptionsAllowed: 2}"),
            SURGE,
            "\\? not all the pods of the budget shop/web were seen"),
        row(
            "another pool's node is left alone",
            web("a1 a2", "a2", "", "minAvailable: 1")
                .edit(
                    Kind.NODE,
                    "a1",
                    "metadata: {labels: {hypershift.openshift.io/nodePool: workers}}")
                .edit(
                    Kind.NODE,
                    "a2",
                    "metadata: {labels: {hypershift.openshift.io/nodePool: other}}")
                .add(
                    Manifests.merge(
                        RandomFleet.nodePool("shop", SURGE),
                        Manifests.parse("{metadata: {name: other}, spec: {replicas: 0}}"))),
            SURGE,
            ""));
  }

  @Test
  void aStallSaysWhyAPodNeverReturnsAndWhatToDo() {
    Problem stall = (Problem) verdicts(local().asGuest(SURGE)).get(0);

    assertThat(stall.subject().api()).isEqualTo(Api.GUEST);
    assertThat(stall.evidence())
        .contains("web-1 is tied to a2 by its selector or its volume, and that node never returns");
    assertThat(stall.manual().summary()).startsWith("Untie web");
  }

  @Test
  void anEmptyListSaysThatThereIsNoBudget() throws IOException {
    Fleet guest = guest("a1");
    Files.writeString(
        Files.createDirectories(guest.command().folder().resolve("shop/guest"))
            .resolve("budgets.yaml"),
        "{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}");

    assertThat(verdicts(guest.asGuest(SURGE))).isEmpty();
  }

  @Test
  void aGuestWithoutBudgetsNeedsNoPods() {
    Cluster cluster =
        local()
            .asGuest(SURGE)
            .with(Input.UPGRADE_BUDGETS, List.of())
            .fill(List.of(Input.UPGRADE_PODS), input -> new Reading.Failed("it was read"));

    assertThat(cluster.reading(Input.UPGRADE_PODS)).isEqualTo(new Reading.Skipped());
    assertThat(verdicts(cluster)).isEmpty();
  }
}
