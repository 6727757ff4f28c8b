package io.hcpreconciler.explain;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the one cluster that a person means. */
public final class ClusterName {
  private ClusterName() {}

  /**
   * By its id, or else by a hosted cluster's name without its namespace. Either may name the hub.
   */
  public static ClusterId resolve(String name, Inventory inventory) {
    ClusterRef ref = ClusterRef.parse(name);
    List<Cluster> all = inventory.outlines();
    List<Cluster> exact = all.stream().filter(ref::fits).toList();
    List<Cluster> fits =
        exact.isEmpty()
            ? all.stream()
                .filter(
                    each -> each.id().name().endsWith("/" + ref.name()) && ref.mayBeOn(each.hub()))
                .toList()
            : exact;
    if (fits.size() == 1) {
      return fits.get(0).id();
    } else if (fits.isEmpty() && !Unread.hubsThatMayHold(ref, inventory.unread()).isEmpty()) {
      throw new RunFailure(
          "cannot look for '%s' on %s"
              .formatted(
                  name,
                  inventory.unread().stream()
                      .map(Unread::display)
                      .collect(Collectors.joining("; "))));
    } else if (fits.isEmpty()) {
      throw new BadInput(
          "there is no cluster '%s'%s%s"
              .formatted(
                  name,
                  all.isEmpty()
                      ? ""
                      : " among " + Words.list(ref.hub() == null ? names(all) : withHubs(all)),
                  inventory.unread().stream()
                      .findFirst()
                      .map(unread -> "; not read: " + unread.display())
                      .orElse("")));
    }
    String advice;
    if (names(fits).size() == fits.size()) {
      advice = Words.list(names(fits)) + "; give the namespace too";
    } else if (withHubs(fits).size() == fits.size()) {
      advice = Words.list(withHubs(fits)) + "; give one of these";
    } else {
      advice =
          Words.list(
                  fits.stream()
                      .map(each -> each.id().name() + " in " + each.id().folder())
                      .toList())
              + "; narrow --from to one";
    }
    throw new BadInput("'%s' fits %d clusters: %s".formatted(name, fits.size(), advice));
  }

  private static List<String> names(List<Cluster> clusters) {
    return clusters.stream().map(each -> each.id().name()).distinct().toList();
  }

  private static List<String> withHubs(List<Cluster> clusters) {
    return clusters.stream().map(each -> ClusterRef.of(each).display()).distinct().toList();
  }
}
