package io.hcpreconciler.harness;

import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** A Kubernetes resource type. */
public record Kind(String apiVersion, String name) {
  public static final Kind NAMESPACE = new Kind("v1", "Namespace");
  public static final Kind NODE = new Kind("v1", "Node");
  public static final Kind POD = new Kind("v1", "Pod");
  public static final Kind SECRET = new Kind("v1", "Secret");
  public static final Kind CONFIG_MAP = new Kind("v1", "ConfigMap");
  public static final Kind SERVICE = new Kind("v1", "Service");
  public static final Kind SERVICE_ACCOUNT = new Kind("v1", "ServiceAccount");
  public static final Kind EVENT = new Kind("v1", "Event");
  public static final Kind DEPLOYMENT = new Kind("apps/v1", "Deployment");
  public static final Kind REPLICA_SET = new Kind("apps/v1", "ReplicaSet");
  public static final Kind STATEFUL_SET = new Kind("apps/v1", "StatefulSet");
  public static final Kind DISRUPTION_BUDGET = new Kind("policy/v1", "PodDisruptionBudget");
  public static final Kind LEASE = new Kind("coordination.k8s.io/v1", "Lease");
  public static final Kind CRD = new Kind("apiextensions.k8s.io/v1", "CustomResourceDefinition");
  public static final Kind HOSTED_CLUSTER =
      new Kind("hypershift.openshift.io/v1beta1", "HostedCluster");
  public static final Kind NODE_POOL = new Kind("hypershift.openshift.io/v1beta1", "NodePool");
  public static final Kind INGRESS_CONTROLLER =
      new Kind("operator.openshift.io/v1", "IngressController");
  public static final Kind INFRASTRUCTURE = new Kind("config.openshift.io/v1", "Infrastructure");
  public static final Kind INGRESS_CONFIG = new Kind("config.openshift.io/v1", "Ingress");
  public static final Kind CLUSTER_OPERATOR = new Kind("config.openshift.io/v1", "ClusterOperator");
  public static final Kind MACHINE = new Kind("machine.openshift.io/v1beta1", "Machine");
  public static final Kind MACHINE_SET = new Kind("machine.openshift.io/v1beta1", "MachineSet");
  public static final Kind MACHINE_AUTOSCALER =
      new Kind("autoscaling.openshift.io/v1beta1", "MachineAutoscaler");

  public static Kind of(JsonNode object) {
    return new Kind(object.required("apiVersion").asString(), object.required("kind").asString());
  }

  String plural() {
    String singular = name.toLowerCase(Locale.ROOT);
    if (singular.endsWith("y")) {
      return singular.substring(0, singular.length() - 1) + "ies";
    }
    return singular + (singular.endsWith("s") ? "es" : "s");
  }

  /** The collection's path. An empty namespace means all of them, or a cluster-scoped kind. */
  public String path(String namespace) {
    return (apiVersion.contains("/") ? "/apis/" : "/api/")
        + apiVersion
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + plural();
  }

  public String path(String namespace, String objectName) {
    return path(namespace) + "/" + objectName;
  }
}
