package io.hcpreconciler.objects;

import org.jspecify.annotations.Nullable;

/** Names one object. The namespace is absent for a cluster-scoped one. */
public record ObjectRef(
    Api api, String apiVersion, String kind, @Nullable String namespace, String name) {
  /** As kubectl users write it: "Deployment clusters-a/etcd". */
  public String display() {
    return kind + " " + (namespace == null ? "" : namespace + "/") + name;
  }
}
