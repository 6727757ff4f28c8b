package io.hcpreconciler.model;

import java.util.Optional;

/** A cluster's Infrastructure configuration. Old releases leave the topologies out. */
public record Infrastructure(Resource resource) {
  public static Optional<Infrastructure> of(Cluster cluster) {
    return cluster.ifSeen(Input.INFRASTRUCTURE).stream().findFirst().map(Infrastructure::new);
  }

  public String platform() {
    String type = Json.text(resource.json(), "/status/platformStatus/type");
    return type.isEmpty() ? Json.text(resource.json(), "/status/platform") : type;
  }

  public boolean hasSingleReplicaInfrastructure() {
    return Json.text(resource.json(), "/status/infrastructureTopology").equals("SingleReplica");
  }

  public boolean hasSingleReplicaControlPlane() {
    return Json.text(resource.json(), "/status/controlPlaneTopology").equals("SingleReplica");
  }
}
