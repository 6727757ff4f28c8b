package io.hcpreconciler.source;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import java.util.List;

/**
 * What a source holds.
 *
 * @param outlines each cluster with at least its HostedCluster and NodePools, which is all that the
 *     fleet-wide rules read
 */
public record Inventory(List<Cluster> outlines, List<Unread> unread) {
  public List<Cluster> select(Selection selection) {
    return selection.select(outlines, unread);
  }
}
