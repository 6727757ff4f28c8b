package io.hcpreconciler.apply.verify;

import io.hcpreconciler.evidence.Sighting;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Cluster;
import java.time.Duration;
import java.util.List;

/**
 * The ingress operator's own request through the routers. Ready routers may be where no traffic
 * arrives, and only this shows that.
 */
public final class Canary {
  private static final String CONDITION = "CanaryChecksSucceeding";

  /**
   * The operator reports the fifth failure in a row. It waits ten seconds for an answer, and a
   * minute between two checks.
   */
  public static final Duration FIVE_PERIODS = Duration.ofSeconds(70).multipliedBy(5);

  private Canary() {}

  /** Of the IngressControllers that the remedy patches. */
  public static List<Goal> passingIn(Cluster cluster, Finding finding) {
    return finding.steps().stream()
        .map(Step::object)
        .filter(Kind.INGRESS_CONTROLLER::is)
        .filter(object -> cluster.find(object).filter(each -> each.is(CONDITION)).isPresent())
        .map(object -> Goal.saying(object, CONDITION))
        .toList();
  }

  public static boolean hasFailed(Readiness look) {
    return CONDITION.equals(look.goal().condition()) && look.state() == Sighting.State.NOT_WORKING;
  }
}
