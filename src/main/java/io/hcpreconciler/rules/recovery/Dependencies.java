package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.rules.Part;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What each part of a hosted control plane needs before it can become Ready. */
final class Dependencies {
  static final String ETCD = "etcd";
  static final String KUBE_APISERVER = "kube-apiserver";
  static final String OPENSHIFT_APISERVER = "openshift-apiserver";

  /** Each needs those before it. Components that are not named here need all three. */
  static final List<String> CHAIN = List.of(ETCD, KUBE_APISERVER, OPENSHIFT_APISERVER);

  private static final String PROBER = "availability-prober";

  /**
   * kube-apiserver reaches the OpenShift APIs through it (docs/content/reference/konnectivity.md).
   */
  private static final String KONNECTIVITY_AGENT = "konnectivity-agent";

  private static final Map<String, Part> PARTS =
      Map.of(
          ETCD,
          Part.API,
          KUBE_APISERVER,
          Part.API,
          "control-plane-operator",
          Part.HYPERSHIFT,
          "capi-provider",
          Part.MACHINES,
          "cluster-api",
          Part.MACHINES,
          "ignition-server",
          Part.MACHINES,
          "ignition-server-proxy",
          Part.MACHINES,
          "machine-approver",
          Part.MACHINES,
          "router",
          Part.ENDPOINTS,
          "ingress-operator",
          Part.INGRESS);

  private static final Pattern NEEDS_NO_GUEST_API =
      Pattern.compile(
          "control-plane(-pki)?-operator|(private-)?router|ignition-server(-proxy)?|.*-catalog");

  private static final Pattern NEEDS_ONLY_KUBERNETES =
      Pattern.compile(
          "kube-(controller-manager|scheduler)|konnectivity-agent|cluster-(api|autoscaler)"
              + "|capi-provider|machine-approver|.*cloud-controller-manager.*");

  private Dependencies() {}

  static Optional<Part> partOf(String component) {
    return Optional.ofNullable(PARTS.get(component));
  }

  /** The components that a pod needs, deepest first. */
  static List<String> of(Pod pod) {
    String component = pod.component();
    if (pod.isEtcd()) {
      return List.of();
    }
    if (CHAIN.contains(component)) {
      return CHAIN.subList(0, CHAIN.indexOf(component));
    }
    // A prober that still runs is waiting for an API. Which one is in arguments that we drop.
    if (pod.containers().stream().anyMatch(c -> c.name().equals(PROBER) && c.isRunning())) {
      return NEEDS_ONLY_KUBERNETES.matcher(component).matches()
          ? CHAIN
          : Stream.concat(CHAIN.stream(), Stream.of(KONNECTIVITY_AGENT)).toList();
    }
    if (pod.owner().filter(Pod.Owner::replacesPods).isEmpty()
        || NEEDS_NO_GUEST_API.matcher(component).matches()) {
      return List.of();
    }
    return NEEDS_ONLY_KUBERNETES.matcher(component).matches() ? CHAIN.subList(0, 2) : CHAIN;
  }
}
