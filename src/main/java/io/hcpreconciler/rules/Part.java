package io.hcpreconciler.rules;

/**
 * A part of a cluster that others depend on. A general finding names the parts that could be behind
 * it, and stands in until a finding that breaks one of them claims it as its symptom.
 */
public enum Part {
  /** HyperShift's operator runs, and is not paused. */
  HYPERSHIFT,
  /** HyperShift accepts the spec. */
  RECONCILIATION,
  /** The control plane's load balancers, routes and node ports. */
  ENDPOINTS,
  /** etcd and the API servers. */
  API,
  /** Any workload of a hosted control plane. */
  CONTROL_PLANE,
  /** New machines are made, boot and join. */
  MACHINES,
  /** The pods of worker VMs get a management node and their disks. */
  VIRTUAL_MACHINES,
  /** The nodes that there should be are there, and Ready. */
  NODES,
  /** The way from a hosted control plane to its nodes. */
  KONNECTIVITY,
  /** Traffic reaches the default routers. */
  INGRESS,
  /** The ClusterOperators. */
  OPERATORS,
  /** Nodes can be drained and updated. */
  NODE_UPDATES
}
