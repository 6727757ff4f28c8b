package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RemovedApiTest {
  private static Upgradable called(String removedIn, int times, String user) {
    return new Upgradable()
        .guest(
            Upgradable.requests(
                "old.v1beta1.example.com",
                "{removedInRelease: '%s', requestCount: %d, last24h: [{byNode: [{byUser: [{username: '%s', requestCount: %d}]}]}]}"
                    .formatted(removedIn, times, user, times)));
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        called("1.31", 7, "ci")
            .row(
                "in use",
                NEXT,
                "stalls; error removed-api: 4.18 no longer serves old.v1beta1.example.com, which had 7 requests in the last day"),
        called("1.31", 0, "ci").row("not in use", NEXT, "go"),
        called("1.32", 7, "ci").row("removed later", NEXT, "go"),
        called("1.31", 7, "ci").row("a patch removes nothing", "--upgrade 4.17.20", "go"),
        called("1.31", 7, "system:kube-controller-manager")
            .row("called only by what calls every API", NEXT, "go"),
        new Upgradable()
            .without(Kind.of(Upgradable.requests("any", "{}")))
            .row("not seen", NEXT, "unknown; \\? .*APIRequestCounts.*"));
  }
}
