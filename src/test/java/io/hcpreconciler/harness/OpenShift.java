package io.hcpreconciler.harness;

import java.time.Duration;
import tools.jackson.databind.node.ObjectNode;

/**
 * Names and manifests of what an OpenShift cluster is made of. Edit them before you create them.
 */
public final class OpenShift {
  public static final String ROUTERS = "openshift-ingress";
  public static final String INGRESS_OPERATOR = "openshift-ingress-operator";
  public static final String MACHINE_API = "openshift-machine-api";
  public static final String HOSTNAME = "kubernetes.io/hostname";
  public static final String ZONE = "topology.kubernetes.io/zone";

  /** An age past every grace period. */
  public static final Duration LONG_AGO = Duration.ofHours(19);

  private OpenShift() {}

  /** A roomy node that has been Ready for that long. Masters are tainted; the zone may be empty. */
  public static ObjectNode node(String name, String role, String zone, Duration age) {
    ObjectNode node =
        Manifests.object(
            Kind.NODE,
            "",
            name,
            """
        status:
          capacity: &size {cpu: "96", memory: 384Gi, pods: "1000"}
          allocatable: *size
        """);
    ObjectNode labels =
        node.withObject("/metadata/labels")
            .put(HOSTNAME, name)
            .put("kubernetes.io/os", "linux")
            .put("node-role.kubernetes.io/" + role, "");
    if (!zone.isEmpty()) {
      labels.put(ZONE, zone);
    }
    if (role.equals("master")) {
      node.withArray("/spec/taints")
          .addObject()
          .put("key", "node-role.kubernetes.io/master")
          .put("effect", "NoSchedule");
    }
    node.withArray("/status/conditions")
        .add(Manifests.condition("Ready", true, "KubeletReady", age));
    return node;
  }

  public static ObjectNode worker(String name) {
    return node(name, "worker", "", LONG_AGO);
  }

  /** Highly available infrastructure. A guest's control plane topology is {@code External}. */
  public static ObjectNode infrastructure(
      String name, String platform, String controlPlaneTopology) {
    return Manifests.object(
        Kind.INFRASTRUCTURE,
        "",
        "cluster",
        """
        spec:
          platformSpec: {type: %2$s}
        status:
          infrastructureName: "%1$s"
          platform: %2$s
          platformStatus: {type: %2$s}
          controlPlaneTopology: %3$s
          infrastructureTopology: HighlyAvailable
        """
            .formatted(name, platform, controlPlaneTopology));
  }

  public static ObjectNode ingressController(String name, String strategy) {
    return Manifests.object(
        Kind.INGRESS_CONTROLLER,
        INGRESS_OPERATOR,
        name,
        """
        spec:
          replicas: 2
          domain: %s.apps.example.com
          endpointPublishingStrategy: {type: %s}
        """
            .formatted(name, strategy));
  }

  /** An AWS MachineSet named {@code CLUSTER-worker-ZONE}. */
  public static ObjectNode machineSet(
      String cluster, String zone, String instanceType, int replicas) {
    String name = cluster + "-worker-" + zone;
    return Manifests.object(
        Kind.MACHINE_SET,
        MACHINE_API,
        name,
        """
        metadata:
          labels: {machine.openshift.io/cluster-api-cluster: "%1$s"}
        spec:
          replicas: %2$d
          selector:
            matchLabels: {machine.openshift.io/cluster-api-machineset: %3$s}
          template:
            metadata:
              labels:
                machine.openshift.io/cluster-api-cluster: "%1$s"
                machine.openshift.io/cluster-api-machineset: %3$s
                machine.openshift.io/cluster-api-machine-role: worker
                machine.openshift.io/cluster-api-machine-type: worker
            spec:
              providerSpec:
                value:
                  apiVersion: machine.openshift.io/v1beta1
                  kind: AWSMachineProviderConfig
                  instanceType: %4$s
                  placement: {availabilityZone: %5$s, region: %6$s}
                  subnet: {id: subnet-%5$s}
        """
            .formatted(
                cluster, replicas, name, instanceType, zone, zone.substring(0, zone.length() - 1)));
  }
}
