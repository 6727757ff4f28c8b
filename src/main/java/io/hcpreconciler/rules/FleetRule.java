package io.hcpreconciler.rules;

import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import java.util.List;
import java.util.Map;

/** A rule that compares clusters. It sees only their HostedClusters and NodePools. */
public interface FleetRule {
  RuleDeclaration declaration();

  Map<ClusterId, List<Problem>> check(List<Cluster> fleet);
}
