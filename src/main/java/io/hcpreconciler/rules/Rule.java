package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.snapshot.Cluster;
import java.util.stream.Stream;

/** A pure function from a cluster's snapshot to what is wrong with it. */
public interface Rule {
  RuleDeclaration declaration();

  /** {@code cluster} shows only the declared inputs. */
  Stream<? extends Verdict> check(Cluster cluster, Thresholds thresholds);
}
