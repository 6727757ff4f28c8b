package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.ReleaseHistory;
import io.hcpreconciler.snapshot.Cluster;
import java.time.Instant;
import java.util.Optional;

/** An install or upgrade under way, which quiets the runtime rules until it has taken too long. */
public final class InstallGrace {
  private InstallGrace() {}

  /** Why the runtime rules should not judge the cluster yet. */
  public static Optional<String> of(Cluster cluster, Thresholds thresholds) {
    Optional<HostedCluster> hosted = cluster.hostedCluster();
    ReleaseHistory history = cluster.history();
    Optional<Instant> since =
        history
            .unfinishedSince()
            .or(() -> hosted.filter(h -> !h.isInstalled()).flatMap(h -> h.resource().created()));
    String activity = history.hasCompleted() ? "upgrading" : "installing";
    return since
        .filter(start -> cluster.now().isBefore(start.plus(thresholds.installGrace())))
        .map(start -> "the cluster has been " + activity + " since " + start);
  }
}
