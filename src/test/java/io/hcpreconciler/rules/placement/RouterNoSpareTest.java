package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.CORDONED;
import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static io.hcpreconciler.rules.TestCluster.zone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RouterNoSpareTest {
  private static final String ON_INFRA = selecting("node-role.kubernetes.io/infra: ''");

  static Stream<Arguments> fragile() {
    return Stream.of(
        Arguments.of("only 1 would after losing one node", hosted().workers(2).ingress()),
        Arguments.of(
            "only 1 would after losing zone a",
            hosted().workers(2, zone("a")).node("z", zone("b")).ingress()),
        Arguments.of(
            "none would after losing zone a",
            hosted().workers(3, INFRA, zone("a")).node("z", zone("b")).ingress(ON_INFRA)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("fragile")
  void warns(String message, TestCluster built) {
    Finding finding = built.cause("placement/router-no-spare");

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.message()).isEqualTo("2 routers fit today, but " + message);
  }

  static Stream<Arguments> sturdy() {
    return Stream.of(
        Arguments.of(
            "three zones",
            hosted().node("a", zone("a")).node("b", zone("b")).node("c", zone("c")).ingress()),
        Arguments.of(
            "two nodes in each of two zones",
            hosted().workers(2, zone("a")).node("y", zone("b")).node("z", zone("b")).ingress()),
        Arguments.of(
            "one router on each infra node",
            hosted().workers(3, INFRA).node("app").ingress(ON_INFRA, replicas(3))),
        Arguments.of("one router by choice", hosted().workers(1).ingress(replicas(1))),
        Arguments.of(
            "the spare is cordoned for maintenance",
            hosted().workers(2).node("c", CORDONED).ingress()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sturdy")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }
}
