package io.hcpreconciler.graph;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Globs;

/**
 * One object of a cluster, or one aspect of it, as {@code graph/dependencies.yaml} names them.
 *
 * @param name "" for one of which a cluster has only one
 */
public record Vertex(String kind, String name, String aspect) {

  /** A workload of the hosted control plane, whichever of its objects were seen. */
  public static Vertex component(String name) {
    return new Vertex("Component", name, "");
  }

  public static Vertex of(Kind kind, String name) {
    return new Vertex(kind.kind(), name, "");
  }

  public static Vertex of(Resource object) {
    boolean isHosting =
        object.api() == Api.MANAGEMENT
            && !object.namespace().equals(Input.OPERATOR_DEPLOYMENTS.namespace())
            && !object.namespace().equals(SharedRouters.NAMESPACE);
    return switch (object.kind()) {
      case "HostedCluster", "ClusterVersion", "Infrastructure" -> new Vertex("Cluster", "", "");
      case "Deployment", "StatefulSet" ->
          isHosting ? component(object.name()) : of(Kind.DEPLOYMENT, object.name());
      case "Pod" ->
          isHosting ? component(new Pod(object).component()) : of(Kind.POD, object.name());
      case "Node" -> new Vertex(isHosting ? "ManagementNode" : "Node", object.name(), "");
      default -> new Vertex(object.kind(), object.name(), "");
    };
  }

  public Vertex as(String other) {
    return new Vertex(kind, name, other);
  }

  @Override
  public String toString() {
    return kind + (name.isEmpty() ? "" : "/" + name) + (aspect.isEmpty() ? "" : ":" + aspect);
  }

  /** A pattern without an aspect is for the object, whatever is wrong with it. */
  public boolean isIn(Globs globs) {
    return globs.match(toString(), as("").toString());
  }
}
