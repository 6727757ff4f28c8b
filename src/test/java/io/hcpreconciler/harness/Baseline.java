package io.hcpreconciler.harness;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * What a plane held when it was new. Restoring it deletes every later key straight from etcd, which
 * covers every kind and waits for no finalizer. Watchers see ordinary deletions.
 */
final class Baseline {
  /** The API server writes these by itself, at times of its own choosing. */
  private static final Pattern SELF_MADE =
      Pattern.compile(
          "/[^/]+/(ranges|masterleases|peerserverleases|servicecidrs|flowschemas"
              + "|prioritylevelconfigurations|apiregistration.k8s.io|leases/kube-system/apiserver-"
              + "|configmaps/kube-system/(extension-apiserver|kube-apiserver)-"
              + "|namespaces/(default|kube-system|kube-public|kube-node-lease)$"
              + "|services/specs/default/kubernetes$|ipaddresses/172.30.0.1$)");

  private final Api api;
  private final Etcd etcd;
  private final String prefix;
  private final Set<String> keys;

  Baseline(Api api, Etcd etcd, String prefix) {
    this.api = api;
    this.etcd = etcd;
    this.prefix = prefix;
    this.keys = Set.copyOf(etcd.keys(prefix));
  }

  boolean hasChanged() {
    return !added().isEmpty();
  }

  void restore() {
    List<String> added = added();
    // Node ports are allocated in the server's memory, and only a real deletion frees them.
    api.list(Kind.SERVICE, "").stream()
        .filter(service -> service.at("/spec/ports").findValue("nodePort") != null)
        .forEach(api::delete);
    sweep();
    if (added.stream().anyMatch(key -> key.contains("admissionpolic"))) {
      awaitPolicyReload();
      sweep();
    }
  }

  /** Controllers may write a last object from their caches, so go on until a pass finds none. */
  private void sweep() {
    Wait.until(
        prefix + " is empty",
        () -> {
          List<String> added = added();
          etcd.delete(added);
          return added.isEmpty();
        });
  }

  private List<String> added() {
    return etcd.keys(prefix).stream()
        .filter(key -> !keys.contains(key) && !SELF_MADE.matcher(key).lookingAt())
        .toList();
  }

  /** Policies are reloaded on a timer. Once a newer one bites, the deleted ones are gone. */
  private void awaitPolicyReload() {
    String name = "canary-" + UUID.randomUUID();
    api.create(Io.resource("canary-policy.yaml").replace("CANARY", name));
    JsonNode canary = Manifests.object(Kind.CONFIG_MAP, "default", name);
    Wait.until(
        "admission policies are reloaded",
        () -> api.dryRun(canary).body().contains("canary refused"));
  }
}
