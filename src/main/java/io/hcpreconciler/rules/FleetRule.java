package io.hcpreconciler.rules;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.RuleInfo;
import java.util.List;
import java.util.Map;

/** A rule that compares clusters. It sees only their HostedClusters and NodePools. */
public interface FleetRule {
  RuleInfo info();

  Map<ClusterId, List<Problem>> check(List<Cluster> fleet);
}
