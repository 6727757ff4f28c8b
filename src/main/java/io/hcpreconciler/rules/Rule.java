package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.Set;
import java.util.stream.Stream;

/** A pure function from a cluster's snapshot to what is wrong with it. */
public interface Rule {
  RuleInfo info();

  /** Without one of these the rule is not run, and is reported as unchecked. */
  Set<Input> needs();

  /** What it uses if it is there. A run narrowed to this rule reads these too. */
  default Set<Input> wants() {
    return Set.of();
  }

  Stream<? extends Verdict> check(Cluster cluster, Thresholds thresholds);

  /** Whether it judges how things run, rather than the spec. An install or upgrade quiets it. */
  default boolean judgesRuntime() {
    return false;
  }

  /** Whether {@code cause}, one of this rule's problems, is why there is {@code symptom}. */
  default boolean explains(Cluster cluster, Problem cause, Problem symptom) {
    return false;
  }
}
