package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.FleetRule;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Services of different clusters that want the same hostname or node port. */
public final class EndpointCollision implements FleetRule<EndpointCollision.ClusterClaim> {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "publishing/endpoint-collision", "Two clusters want the same hostname or node port")
          .needs(Input.HOSTED_CLUSTER);

  private static final int RIVALS_SHOWN = 5;

  /** One cluster's claim. */
  public record ClusterClaim(ClusterId cluster, Claim claim, boolean granted, String site) {
    String display() {
      return claim.entry().service() + " of " + cluster.name();
    }

    String address() {
      return claim.entry().address().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<ClusterClaim> claims(Cluster cluster) {
    return Claim.of(cluster)
        .map(it -> new ClusterClaim(cluster.id(), it, it.entry().isPublished(), cluster.site()));
  }

  @Override
  public String name(ClusterClaim bid) {
    return bid.claim().name();
  }

  @Override
  public Function<ClusterClaim, Optional<Problem>> among(List<ClusterClaim> bids) {
    return new Bids(bids)::check;
  }

  /** The claims of one name. Each set holds their places in the list. */
  private static final class Bids {
    private final List<ClusterClaim> all;
    private final BitSet granted = new BitSet();
    private final BitSet fromFiles = new BitSet();
    private final Map<String, BitSet> byCluster = new HashMap<>();
    private final Map<String, BitSet> bySite = new HashMap<>();
    private final Map<String, BitSet> byAddress = new HashMap<>();

    Bids(List<ClusterClaim> all) {
      this.all = all;
      for (int i = 0; i < all.size(); i++) {
        ClusterClaim bid = all.get(i);
        granted.set(i, bid.granted());
        fromFiles.set(i, !bid.cluster().isLive());
        having(byCluster, bid.cluster().name()).set(i);
        having(bySite, bid.site()).set(i);
        having(byAddress, bid.address()).set(i);
      }
    }

    Optional<Problem> check(ClusterClaim bid) {
      BitSet rivals = others(bid);
      if (bid.claim().isPort()) {
        rivals.and(onTheSameNodes(bid));
      }
      boolean isCertain = !rivals.isEmpty();
      // Manifests that are yet to be applied may be bound for one management cluster or for two.
      if (!isCertain && bid.site().isEmpty() && !bid.granted()) {
        rivals = others(bid);
        rivals.and(fromFiles);
      }
      if (rivals.isEmpty()) {
        return Optional.empty();
      }
      List<String> evidence = new ArrayList<>();
      rivals.stream()
          .limit(RIVALS_SHOWN)
          .mapToObj(all::get)
          .forEach(
              each -> evidence.add(each.display() + (each.granted() ? " has it" : " asks for it")));
      if (!isCertain) {
        evidence.add("The files do not say whether these share a management cluster");
      }
      int more = rivals.cardinality() - 1;
      String who =
          all.get(rivals.nextSetBit(0)).display() + (more == 0 ? "" : ", with " + more + " more");
      return Optional.of(
          bid.claim().lostTo(RULE, isCertain ? Severity.ERROR : Severity.WARNING, who, evidence));
    }

    private BitSet others(ClusterClaim bid) {
      BitSet others = new BitSet();
      others.set(0, all.size());
      // One name is one cluster: a copy in another overlay, or a move between management clusters.
      others.andNot(having(byCluster, bid.cluster().name()));
      if (bid.granted()) {
        others.and(granted);
      }
      return others;
    }

    private BitSet onTheSameNodes(ClusterClaim bid) {
      BitSet same = new BitSet();
      if (!bid.site().isEmpty()) {
        same.or(having(bySite, bid.site()));
      }
      if (!bid.cluster().isLive()) {
        same.or(having(byAddress, bid.address()));
      }
      return same;
    }

    private static BitSet having(Map<String, BitSet> index, String value) {
      return index.computeIfAbsent(value, any -> new BitSet());
    }
  }
}
