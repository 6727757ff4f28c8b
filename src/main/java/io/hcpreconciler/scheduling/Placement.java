package io.hcpreconciler.scheduling;

import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the replicas of one pod can go. The scheduler places them one at a time and never moves
 * one, so how many fit can depend on the nodes that it picks.
 *
 * @param fewest how many are placed if it picks badly
 * @param most how many are placed if it picks well
 * @param seats every node, in one outcome
 * @param unknown what the model met and does not know
 */
public record Placement(int wanted, int fewest, int most, List<Seat> seats, List<String> unknown) {

  /**
   * One node's part.
   *
   * @param refusal why it would take no further replica
   */
  public record Seat(Node node, int replicas, Optional<Rejection> refusal) {
    public boolean isUsable() {
      return replicas > 0 || refusal.isEmpty();
    }

    /** Whether it takes no replica at all, for this reason. */
    public boolean isBarredBy(Rejection.Obstacle obstacle) {
      return replicas == 0 && refusal.filter(r -> r.obstacle() == obstacle).isPresent();
    }
  }

  /** The range of outcomes, where it may go this way or the other. */
  Placement or(Placement other) {
    return new Placement(
        wanted,
        Math.min(fewest, other.fewest),
        Math.max(most, other.most),
        seats,
        Stream.concat(unknown.stream(), other.unknown.stream()).distinct().toList());
  }

  /** Whether all are placed, whatever the scheduler picks. Only this is a proof. */
  public boolean fits() {
    return unknown.isEmpty() && fewest >= wanted;
  }

  /** Whether some are left over, whatever the scheduler picks. */
  public boolean fallsShort() {
    return unknown.isEmpty() && most < wanted;
  }

  /** Why it neither fits nor falls short. */
  public Optional<String> doubt() {
    if (!unknown.isEmpty()) {
      return Optional.of("the scheduling model does not cover " + Words.list(unknown));
    }
    return fits() || fallsShort()
        ? Optional.empty()
        : Optional.of(
            "%d to %d of %d fit, depending on the scheduler's order"
                .formatted(fewest, most, wanted));
  }

  public List<Node> usableNodes() {
    return seats.stream().filter(Seat::isUsable).map(Seat::node).toList();
  }

  public List<Node> barredBy(Rejection.Obstacle obstacle) {
    return seats.stream().filter(seat -> seat.isBarredBy(obstacle)).map(Seat::node).toList();
  }

  public List<Node> selectedNodes() {
    return seats.stream()
        .filter(seat -> !seat.isBarredBy(Rejection.Obstacle.NOT_SELECTED))
        .map(Seat::node)
        .toList();
  }

  /** The picture for a report, where a replica is called {@code noun}. */
  public List<NodeFit> picture(String noun) {
    return seats.stream().map(seat -> fit(seat, noun)).toList();
  }

  private static NodeFit fit(Seat seat, String noun) {
    String name = seat.node.name();
    String zone = seat.node.zone().orElse(null);
    if (seat.replicas > 0) {
      return new NodeFit(
          name,
          zone,
          NodeFit.State.TAKEN,
          "takes "
              + Words.count(seat.replicas, noun)
              + seat.refusal.map(r -> ", then " + r.reason()).orElse(""));
    }
    return seat.refusal
        .map(refusal -> new NodeFit(name, zone, NodeFit.State.REFUSED, refusal.reason()))
        .orElseGet(() -> new NodeFit(name, zone, NodeFit.State.FREE, "free"));
  }
}
