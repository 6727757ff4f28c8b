package io.hcpreconciler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTest {
  /** Finds every cluster at odds with the others, and throws on clusters/odd in one method. */
  private record Brittle(String throwsIn) implements FleetRule<Cluster> {
    @Override
    public RuleDeclaration declaration() {
      return RuleDeclaration.hosted("test/brittle", "Throws");
    }

    @Override
    public Stream<Cluster> claims(Cluster cluster) {
      return Stream.of(cluster).map(each -> pass("claims", each));
    }

    @Override
    public String name(Cluster claim) {
      return pass("name", claim).id().type().name();
    }

    @Override
    public Function<Cluster, Optional<Problem>> among(List<Cluster> all) {
      return claim -> {
        var subject = pass("check", claim).hostedCluster().orElseThrow().resource();
        return Optional.of(Problem.error(declaration(), subject, "rivals").otherwise("Part them"))
            .filter(any -> all.size() > 1);
      };
    }

    private Cluster pass(String method, Cluster cluster) {
      if (method.equals(throwsIn) && cluster.id().name().equals("clusters/odd")) {
        throw new IllegalStateException("odd");
      }
      return cluster;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"claims", "name", "check"})
  void aRuleThatThrowsLeavesOnlyThatClusterIncomplete(String method) {
    Rulebook rules = new Rulebook(List.of(), List.of(new Brittle(method)), Policy.DEFAULT);
    List<Cluster> fleet = Stream.of("a", "odd", "z").map(FleetTest::named).toList();
    UnaryOperator<ClusterReport> fleetWide = rules.examineFleet(fleet);

    List<ClusterReport> reports =
        fleet.stream()
            .map(each -> rules.examine(each, each.now()).withHealth(Health.HEALTHY))
            .map(fleetWide)
            .toList();

    assertThat(reports)
        .extracting(each -> each.status() + " " + each.health() + " " + each.findings().size())
        .containsExactly("FINDINGS HEALTHY 1", "INCOMPLETE UNKNOWN 0", "FINDINGS HEALTHY 1");
    assertThat(reports.get(1).unchecked())
        .extracting(Unchecked::rule)
        .containsExactly("test/brittle");
    assertThat(reports.stream().map(fleetWide)).as("as a resumed run does").isEqualTo(reports);
  }

  private static Cluster named(String name) {
    Cluster like = TestCluster.hosted().cluster();
    return new Cluster(ClusterId.hosted("clusters", name, null), "", like.now(), like.readings());
  }
}
