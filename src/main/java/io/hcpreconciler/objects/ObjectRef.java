package io.hcpreconciler.objects;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names one object. The namespace is absent for a cluster-scoped one. */
public record ObjectRef(
    Api api, String apiVersion, String kind, @Nullable String namespace, String name) {
  /** For an object that the rules have read. */
  public Kind knownKind() {
    return Kind.of(apiVersion, kind).orElseThrow();
  }

  /** "" for a cluster-scoped object. */
  public String namespaceOrEmpty() {
    return Objects.requireNonNullElse(namespace, "");
  }

  /** As kubectl users write it: "Deployment clusters-a/etcd". */
  public String display() {
    return kind + " " + (namespace == null ? "" : namespace + "/") + name;
  }
}
