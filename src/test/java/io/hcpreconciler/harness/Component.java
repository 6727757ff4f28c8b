package io.hcpreconciler.harness;

import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** The workloads of a small hosted control plane, each of which depends on the one before. */
public enum Component {
  ETCD("ensure-dns"),
  KUBE_APISERVER("wait-for-etcd"),
  OPENSHIFT_APISERVER("oas-trust-anchor-generator", "availability-prober"),
  INGRESS_OPERATOR("availability-prober");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<String> initContainers;

  Component(String... initContainers) {
    this.initContainers = List.of(initContainers);
  }

  /** The workload's name, and its pods' {@code app} label. */
  public String app() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Kind kind() {
    return this == ETCD ? Kind.STATEFUL_SET : Kind.DEPLOYMENT;
  }

  int replicas(boolean highlyAvailable) {
    return highlyAvailable && this != INGRESS_OPERATOR ? 3 : 1;
  }

  ObjectNode workload(String namespace, boolean highlyAvailable, String image) {
    ObjectNode workload =
        Manifests.object(
            kind(),
            namespace,
            app(),
            """
        spec:
          replicas: %1$d
          selector:
            matchLabels: {app: %2$s}
          template:
            metadata:
              labels:
                app: %2$s
                hypershift.openshift.io/control-plane-component: %2$s
                hypershift.openshift.io/hosted-control-plane: %3$s
            spec:
              containers:
              - name: %2$s
                image: %4$s
                resources:
                  requests: {cpu: 10m, memory: 64Mi}
        """
                .formatted(replicas(highlyAvailable), app(), namespace, image));
    ObjectNode pod = workload.withObject("/spec/template/spec");
    initContainers.forEach(
        name -> pod.withArray("/initContainers").addObject().put("name", name).put("image", image));
    if (replicas(highlyAvailable) > 1) {
      for (String key : List.of(OpenShift.ZONE, OpenShift.HOSTNAME)) {
        pod.withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution")
            .addObject()
            .put("topologyKey", key)
            .set("labelSelector", workload.at("/spec/selector"));
      }
    }
    if (this == ETCD) {
      workload
          .withObject("/spec")
          .put("serviceName", "etcd-discovery")
          .put("podManagementPolicy", "Parallel");
    }
    return workload;
  }

  ObjectNode disruptionBudget(String namespace, boolean highlyAvailable) {
    return Manifests.object(
        Kind.DISRUPTION_BUDGET,
        namespace,
        app(),
        "spec: {%s: 1, selector: {matchLabels: {app: %s}}}"
            .formatted(highlyAvailable ? "maxUnavailable" : "minAvailable", app()));
  }
}
