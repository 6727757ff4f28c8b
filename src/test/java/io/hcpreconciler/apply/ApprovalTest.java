package io.hcpreconciler.apply;

import static io.hcpreconciler.objects.Csrs.asking;
import static io.hcpreconciler.objects.Csrs.subject;
import static io.hcpreconciler.rules.TestCluster.conditions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Csrs;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.store.Database;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which certificate requests are approved. The write itself is in {@link KilledApplyIT}. */
class ApprovalTest {
  private static final String RULE = "recovery/csr-pending";
  private static final Permission APPROVING = new Permission.Allowed(List.of(RULE), Set.of());
  private static final String SILENT = conditions(30, "Ready Unknown NodeStatusUnknown");
  private static final String ADDRESSES =
      "{status: {addresses: [{type: Hostname, address: a}, {type: InternalIP, address: 10.0.0.1}, {type: InternalIP, address: 'fd00::1'}]}}";

  private final Database database = Database.temporary();
  private final TestCluster cluster = TestCluster.hosted().workers(2).node("a", SILENT, ADDRESSES);
  private String[] servingRequest = {
    Csrs.serving("a", "dns:a", "ip:10.0.0.1", "ip:fd00:0:0:0:0:0:0:1")
  };
  private boolean returns = true;
  private final FakeCluster fake = new FakeCluster(cluster::cluster, this::kubelet);

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void theNewestClientRequestIsApprovedAndThenTheServingOneThatFollowsIt() {
    request("stale-serving", 60, servingRequest);
    request("older", 20, Csrs.client("a"));
    request("client", 5, Csrs.client("a"));

    Remedy remedy = apply(APPROVING);

    assertThat(fake.writes).containsExactly("approve client", "approve serving");
    assertThat(remedy.outcome()).isEqualTo(Remedy.Outcome.CURED);
    assertThat(remedy.reason()).isEqualTo("Node a is Ready");
    assertThat(remedy.risk()).contains("cannot be revoked");
  }

  @Test
  void aNodeThatStaysSilentIsNotCured() {
    returns = false;
    request("client", 5, Csrs.client("a"));

    assertThat(apply(APPROVING).outcome()).isEqualTo(Remedy.Outcome.NOT_CURED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "recovery", "recovery/pod-stuck"})
  void onlyItsOwnIdAllowsIt(String allowed) {
    request("client", 5, Csrs.client("a"));

    assertThat(apply(new Permission.Allowed(List.of(allowed), Set.of(Step.Delete.FLAG))).outcome())
        .isEqualTo(Remedy.Outcome.BLOCKED);
    assertThat(fake.writes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, 2", "true, 0"})
  void aReportAllowsItOnlyIfSomebodyHasReadIt(boolean unattended, int writes) {
    request("client", 5, Csrs.client("a"));
    Review review =
        new Review(
            Report.of(
                new Report.Run(1, false, "plan", "", Snapshots.NOW, Snapshots.NOW, null),
                List.of(fake.plan()),
                List.of(),
                List.of(),
                0),
            "report.json",
            Set.of());

    apply(unattended ? new Permission.Unattended(review, List.of()) : review);

    assertThat(fake.writes).hasSize(writes);
  }

  static Stream<Arguments> wrongClientRequests() {
    return Stream.of(
        argumentSet(
            "made just now", "{metadata: {creationTimestamp: '" + Snapshots.minutesAgo(0) + "'}}"),
        argumentSet("denied", conditions(1, "Denied True No")),
        argumentSet("of a Ready node", asking(subject("worker-1"))),
        argumentSet("of no node", asking(subject("b"))),
        argumentSet(
            "from another account", "{spec: {username: 'system:serviceaccount:shop:default'}}"),
        argumentSet("from a node", "{spec: {username: 'system:node:a'}}"),
        argumentSet("from a user of that name", "{spec: {groups: ['system:authenticated']}}"),
        argumentSet("another signer", "{spec: {signerName: kubernetes.io/kube-apiserver-client}}"),
        argumentSet(
            "a further usage", "{spec: {usages: [digital signature, client auth, server auth]}}"),
        argumentSet("another group", asking("O=system:masters,CN=system:node:a")),
        argumentSet("a further group", asking("O=system:masters," + subject("a"))),
        argumentSet(
            "a further group in the same part",
            asking("O=system:nodes+O=system:masters,CN=system:node:a")),
        argumentSet("a second name", asking(subject("a") + ",CN=system:node:worker-1")),
        argumentSet("a unit", asking("OU=x," + subject("a"))),
        argumentSet("an address", asking(subject("a"), "dns:a")),
        argumentSet("an authority", asking(subject("a"), "ca:")),
        argumentSet("no request", "{spec: {request: AAAA}}"));
  }

  @ParameterizedTest
  @MethodSource("wrongClientRequests")
  void anyOtherClientRequestIsLeftAlone(String change) {
    request("client", 5, Csrs.client("a"), change);

    fake.apply(database, APPROVING);

    assertThat(fake.writes).isEmpty();
  }

  static Stream<Arguments> wrongServingRequests() {
    return Stream.of(
        argumentSet("another's address", asking(subject("a"), "dns:a", "ip:10.0.0.2")),
        argumentSet("another's name", asking(subject("a"), "dns:kubernetes.default")),
        argumentSet("a URI", asking(subject("a"), "dns:a", "uri:spiffe://a")),
        argumentSet("no address", asking(subject("a"))),
        argumentSet("another subject", asking(subject("worker-1"), "dns:a")),
        argumentSet("from another node", "{spec: {username: 'system:node:worker-1'}}"),
        argumentSet("from the bootstrapper", "{spec: {username: '" + Csrs.BOOTSTRAPPER + "'}}"),
        argumentSet(
            "a further usage", "{spec: {usages: [digital signature, client auth, server auth]}}"));
  }

  @ParameterizedTest
  @MethodSource("wrongServingRequests")
  void anyOtherServingRequestIsLeftAlone(String change) {
    servingRequest = new String[] {servingRequest[0], change};
    request("client", 5, Csrs.client("a"));

    fake.apply(database, APPROVING);

    assertThat(fake.writes).containsExactly("approve client");
  }

  @Test
  void aNodeThatIsOptedOutIsLeftAlone() {
    cluster.edit(
        Input.NODES, "a", "{metadata: {annotations: {hcp-reconciler.io/hands-off: 'true'}}}");
    request("client", 5, Csrs.client("a"));

    assertThat(apply(APPROVING).reason()).contains("Node a is opted out");
    assertThat(fake.writes).isEmpty();
  }

  private void kubelet(Step step) {
    cluster.edit(
        Input.CERTIFICATE_REQUESTS, step.object().name(), conditions(0, "Approved True Yes"));
    if (returns && step.object().name().equals("client")) {
      cluster.node("a", ADDRESSES);
      request("serving", 0, servingRequest);
    }
  }

  private void request(String name, int minutes, String... yaml) {
    cluster.add(
        Input.CERTIFICATE_REQUESTS,
        name,
        "{metadata: {uid: uid-%s, creationTimestamp: '%s'}}"
            .formatted(name, Snapshots.minutesAgo(minutes)),
        yaml);
  }

  private Remedy apply(Permission permission) {
    return fake.apply(database, permission).findings().stream()
        .filter(each -> each.rule().equals(RULE) && !each.steps().isEmpty())
        .findFirst()
        .orElseThrow()
        .remedy();
  }
}
