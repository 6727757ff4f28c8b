package io.hcpreconciler.rules;

import io.hcpreconciler.snapshot.Cluster;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A rule that compares clusters. It sees only their HostedClusters and NodePools.
 *
 * @param <C> a claim: something that a cluster wants for itself
 */
public interface FleetRule<C> {
  RuleDeclaration declaration();

  /** Whether its finding, even if not reported, means that the pods may be another cluster's. */
  default boolean disownsControlPlane() {
    return false;
  }

  /** Reads all that rivals need to know, so that odd objects fail only their own cluster. */
  Stream<C> claims(Cluster cluster);

  /** Claims with equal names are compared. */
  String name(C claim);

  /**
   * Takes in all the claims of one name, and returns the check for each of them. A whole fleet may
   * have the same, so the check must not go through them again.
   */
  Function<C, Optional<Problem>> among(List<C> all);
}
