package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.SINGLE_REPLICA;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static io.hcpreconciler.rules.TestCluster.zone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WorkersSingleZoneTest {
  @Test
  void oneZoneIsOneWarning() {
    assertThat(hosted().workers(3, zone("a")).ingress().outline())
        .containsExactly("warning topology/workers-single-zone demo");
    assertThat(standalone().runningSet("a", 3).set("b", 0).ingress().outline())
        .containsExactly("warning topology/workers-single-zone cluster");
  }

  static Stream<Arguments> nearMisses() {
    return Stream.of(
        Arguments.of("two zones", hosted().workers(2, zone("a")).node("z", zone("b"))),
        Arguments.of("no zone labels", hosted().workers(3)),
        Arguments.of("an Azure fault domain", hosted().workers(3, zone("0"))),
        Arguments.of("one worker", hosted().workers(1, zone("a"))),
        Arguments.of(
            "single replica", standalone().infrastructure(SINGLE_REPLICA).workers(3, zone("a"))),
        Arguments.of("a second zone is asked for", standalone().runningSet("a", 3).set("b", 1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("nearMisses")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }
}
