package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** One hard spread constraint, with the pods that its domains already hold. */
final class Skew {
  private final PodSpec.Spread spread;
  private final List<Node> nodes;
  private final boolean countsReplicas;
  private final Map<String, Integer> residentsByDomain = new HashMap<>();

  Skew(
      PodSpec.Spread spread, PodSpec pod, List<Node> nodes, Map<String, List<Resident>> residents) {
    this.spread = spread;
    this.nodes = nodes;
    this.countsReplicas = spread.pods().matches(pod.labels());
    Predicate<Node> selection = pod.selection();
    List<PodSpec.Spread> all = pod.spreads();
    for (Node node : nodes) {
      if (all.stream().allMatch(each -> node.label(each.key()).isPresent())
          && (!spread.honoursAffinity() || selection.test(node))
          && (!spread.honoursTaints() || pod.untolerated(node).isEmpty())) {
        long matching =
            residents.getOrDefault(node.name(), List.of()).stream()
                .map(Resident::pod)
                .filter(other -> other.namespace().equals(pod.namespace()))
                .filter(other -> spread.pods().matches(other.labels()))
                .count();
        residentsByDomain.merge(
            node.label(spread.key()).orElseThrow(), (int) matching, Integer::sum);
      }
    }
  }

  boolean countsReplicas() {
    return countsReplicas;
  }

  /** What the constraint says of each node, once node {@code i} has {@code placed[i]} replicas. */
  Function<Node, Optional<Rejection>> after(int[] placed) {
    Map<String, Integer> counts = new HashMap<>(residentsByDomain);
    for (int i = 0; countsReplicas && i < placed.length; i++) {
      if (placed[i] > 0) {
        counts.merge(nodes.get(i).label(spread.key()).orElseThrow(), placed[i], Integer::sum);
      }
    }
    int least =
        counts.size() < spread.minDomains()
            ? 0
            : counts.values().stream().min(Integer::compare).orElse(0);
    return node -> {
      Optional<String> domain = node.label(spread.key());
      if (domain.isEmpty()) {
        return refusal("has no " + spread.key() + " label to spread over");
      }
      int skew = counts.getOrDefault(domain.get(), 0) + (countsReplicas ? 1 : 0) - least;
      return skew > spread.maxSkew()
          ? refusal("the spread over " + spread.key() + " would be too uneven")
          : Optional.empty();
    };
  }

  private static Optional<Rejection> refusal(String reason) {
    return Optional.of(new Rejection(Rejection.Obstacle.SPREAD, reason));
  }
}
