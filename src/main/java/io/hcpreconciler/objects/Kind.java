package io.hcpreconciler.objects;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of object that the rules read. */
public enum Kind {
  HOSTED_CLUSTER("hypershift.openshift.io", "v1beta1", "HostedCluster", "hostedclusters"),
  NODE_POOL("hypershift.openshift.io", "v1beta1", "NodePool", "nodepools"),
  NODE("", "v1", "Node", "nodes"),
  POD("", "v1", "Pod", "pods"),
  SERVICE("", "v1", "Service", "services"),
  EVENT("", "v1", "Event", "events"),
  CONFIG_MAP("", "v1", "ConfigMap", "configmaps"),
  DEPLOYMENT("apps", "v1", "Deployment", "deployments"),
  STATEFUL_SET("apps", "v1", "StatefulSet", "statefulsets"),
  INGRESS_CONTROLLER("operator.openshift.io", "v1", "IngressController", "ingresscontrollers"),
  INFRASTRUCTURE("config.openshift.io", "v1", "Infrastructure", "infrastructures"),
  INGRESS_CONFIG("config.openshift.io", "v1", "Ingress", "ingresses"),
  CLUSTER_OPERATOR("config.openshift.io", "v1", "ClusterOperator", "clusteroperators"),
  CLUSTER_VERSION("config.openshift.io", "v1", "ClusterVersion", "clusterversions"),
  MACHINE("machine.openshift.io", "v1beta1", "Machine", "machines"),
  MACHINE_SET("machine.openshift.io", "v1beta1", "MachineSet", "machinesets"),
  MACHINE_AUTOSCALER(
      "autoscaling.openshift.io", "v1beta1", "MachineAutoscaler", "machineautoscalers");

  private final String group;
  private final String version;
  private final String kind;
  private final String plural;

  Kind(String group, String version, String kind, String plural) {
    this.group = group;
    this.version = version;
    this.kind = kind;
    this.plural = plural;
  }

  /** Matches by group, whatever the version: Cluster API has a Machine too. */
  public static Optional<Kind> of(String apiVersion, String kind) {
    String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    return Arrays.stream(values())
        .filter(k -> k.kind.equals(kind) && k.group.equals(group))
        .findFirst();
  }

  public String group() {
    return group;
  }

  public String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  public String kind() {
    return kind;
  }

  public String plural() {
    return plural;
  }
}
