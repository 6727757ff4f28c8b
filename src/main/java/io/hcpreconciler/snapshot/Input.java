package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Kind;
import java.util.Arrays;
import java.util.List;

/** One list of objects in a cluster's snapshot. Every source fills the same inputs. */
public enum Input {
  /** None, when NodePools name a cluster that does not exist. */
  HOSTED_CLUSTER(Place.SPEC, Kind.HOSTED_CLUSTER, "", "the HostedCluster"),
  NODE_POOLS(Place.SPEC, Kind.NODE_POOL, "", "NodePools"),

  MANAGEMENT_NODES(Place.MANAGEMENT, Kind.NODE, "", "the management cluster's nodes"),
  /** The ConfigMap {@value #OPERATOR_VERSIONS_NAME}, which the HyperShift operator publishes. */
  OPERATOR_VERSIONS(
      Place.MANAGEMENT, Kind.CONFIG_MAP, "hypershift", "the HyperShift operator's versions"),

  CONTROL_PLANE_PODS(Place.CONTROL_PLANE, Kind.POD, "", "control plane pods"),
  CONTROL_PLANE_DEPLOYMENTS(Place.CONTROL_PLANE, Kind.DEPLOYMENT, "", "control plane Deployments"),
  CONTROL_PLANE_STATEFUL_SETS(
      Place.CONTROL_PLANE, Kind.STATEFUL_SET, "", "control plane StatefulSets"),
  CONTROL_PLANE_SERVICES(Place.CONTROL_PLANE, Kind.SERVICE, "", "control plane Services"),
  /** Warnings only. */
  CONTROL_PLANE_EVENTS(Place.CONTROL_PLANE, Kind.EVENT, "", "control plane Events"),

  NODES(Place.CLUSTER, Kind.NODE, "", "nodes"),
  INFRASTRUCTURE(Place.CLUSTER, Kind.INFRASTRUCTURE, "", "the Infrastructure"),
  INGRESS_CONFIG(Place.CLUSTER, Kind.INGRESS_CONFIG, "", "the Ingress configuration"),
  INGRESS_CONTROLLERS(
      Place.CLUSTER, Kind.INGRESS_CONTROLLER, "openshift-ingress-operator", "IngressControllers"),
  ROUTER_DEPLOYMENTS(Place.CLUSTER, Kind.DEPLOYMENT, "openshift-ingress", "router Deployments"),
  ROUTER_PODS(Place.CLUSTER, Kind.POD, "openshift-ingress", "router pods"),
  CLUSTER_OPERATORS(Place.CLUSTER, Kind.CLUSTER_OPERATOR, "", "ClusterOperators"),
  /** Every pod that has not finished. Costly, so see {@link Cluster#hasUnscheduledRouter}. */
  PODS(Place.CLUSTER, Kind.POD, "", "the cluster's pods"),

  CLUSTER_VERSION(Place.STANDALONE, Kind.CLUSTER_VERSION, "", "the ClusterVersion"),
  MACHINES(Place.STANDALONE, Kind.MACHINE, "openshift-machine-api", "Machines"),
  MACHINE_SETS(Place.STANDALONE, Kind.MACHINE_SET, "openshift-machine-api", "MachineSets"),
  MACHINE_AUTOSCALERS(
      Place.STANDALONE, Kind.MACHINE_AUTOSCALER, "openshift-machine-api", "MachineAutoscalers");

  public static final String OPERATOR_VERSIONS_NAME = "supported-versions";

  /** Where an input's objects live. */
  public enum Place {
    /** Beside the HostedCluster; known from the inventory. */
    SPEC,
    /** On the management cluster, and shared by all that it hosts. */
    MANAGEMENT,
    /** In a hosted cluster's control-plane namespace. */
    CONTROL_PLANE,
    /** In a guest, or in a standalone cluster. */
    CLUSTER,
    /** Only in a standalone cluster. */
    STANDALONE
  }

  private final Place place;
  private final Kind kind;
  private final String namespace;
  private final String description;

  Input(Place place, Kind kind, String namespace, String description) {
    this.place = place;
    this.kind = kind;
    this.namespace = namespace;
    this.description = description;
  }

  public static List<Input> in(Place place) {
    return Arrays.stream(values()).filter(input -> input.place == place).toList();
  }

  public Place place() {
    return place;
  }

  public Kind kind() {
    return kind;
  }

  /** The fixed namespace, or "" where there is none or it depends on the cluster. */
  public String namespace() {
    return namespace;
  }

  public String description() {
    return description;
  }
}
