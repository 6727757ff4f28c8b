package io.hcpreconciler.apply;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Change;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The API servers of one cluster. It is all that {@code apply} knows of the outside. */
public interface ClusterApi extends AutoCloseable {
  String FIELD_MANAGER = "hcp-reconciler";

  ClusterId id();

  /** By the server's clock, as are the times in its objects and in the Leases of other runs. */
  Instant now();

  /** Whether the run has gone on without its hub. */
  default boolean isHubLost() {
    return false;
  }

  /** The cluster as it is now, with no shortcut. */
  Cluster snapshot();

  /** The same, for a look that is repeated or that no log bears on. */
  default Cluster snapshotWithoutLogs() {
    return snapshot();
  }

  /** Saves a pod's logs, and returns what a person should know of that. It never fails. */
  List<String> keepLogs(ObjectRef pod);

  /** The whole object, with the managed fields that a snapshot drops. Empty only if it is gone. */
  Optional<Resource> find(ObjectRef object) throws Refused;

  List<Resource> list(Api api, Kind kind, String namespace, Map<String, String> labels)
      throws Refused;

  /** Sends once, and returns the answer. {@link Refused} means that nothing was sent. */
  JsonNode send(Change.Write write, Resource guarded, boolean dryRun) throws ApiException, Refused;

  /** The other clusters that map to its control-plane namespace now. */
  List<ClusterId> rivals() throws Refused;

  Optional<Lease> findLease(String namespace, String name) throws Refused;

  /** Creates one that has no resourceVersion, and updates one that has, at that version. */
  Lease store(Lease lease) throws ApiException;

  void create(Api api, Event event) throws ApiException, Refused;

  default Resource get(ObjectRef object) throws Refused {
    return find(object)
        .orElseThrow(() -> new Refused(Refusal.stale(object.display() + " is gone")));
  }

  @Override
  void close();
}
