package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The publishing family. */
public final class PublishingRules {
  private PublishingRules() {}

  public static List<Rule> all() {
    return List.of(
        new PolicyBlocks(),
        new UnsupportedStrategy(),
        new ServiceMissing(),
        new ServiceRepeated(),
        new StrategyIncomplete(),
        new NodePortOutOfRange(),
        new EndpointRepeated(),
        new LoadBalancerPending(),
        new WildcardRoutes(),
        new RouteRejected(),
        new IgnitionEndpoint(),
        new KonnectivityAgents(),
        new IngressNotAdmitted(),
        new RouterNotDeployed(),
        new RouterCertificate(),
        new RouterNotStarting(),
        new RouterLoadBalancer(),
        new RouterDns(),
        new RoutersUnreachable());
  }
}
