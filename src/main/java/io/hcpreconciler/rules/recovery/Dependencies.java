package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Pod;
import java.util.List;
import java.util.regex.Pattern;

/** What each part of a hosted control plane needs before it can become Ready. */
final class Dependencies {
  static final String ETCD = "etcd";
  static final String KUBE_APISERVER = "kube-apiserver";
  static final String OPENSHIFT_APISERVER = "openshift-apiserver";

  /** Each needs those before it. Components that are not named here need all three. */
  static final List<String> CHAIN = List.of(ETCD, KUBE_APISERVER, OPENSHIFT_APISERVER);

  private static final String PROBER = "availability-prober";

  private static final Pattern NEEDS_NO_GUEST_API =
      Pattern.compile(
          "control-plane(-pki)?-operator|(private-)?router|ignition-server(-proxy)?|.*-catalog");

  private static final Pattern NEEDS_ONLY_KUBERNETES =
      Pattern.compile(
          "kube-(controller-manager|scheduler)|konnectivity-agent|cluster-(api|autoscaler)"
              + "|capi-provider|machine-approver|.*cloud-controller-manager.*");

  private Dependencies() {}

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
      return CHAIN;
    }
    if (pod.owner().filter(Pod.Owner::replacesPods).isEmpty()
        || NEEDS_NO_GUEST_API.matcher(component).matches()) {
      return List.of();
    }
    return NEEDS_ONLY_KUBERNETES.matcher(component).matches() ? CHAIN.subList(0, 2) : CHAIN;
  }
}
