# Whose logs can explain what. `of` is as in dependencies.yaml, and `when` narrows a row to the
# findings with one of these aspects. The rows that come first are read first.
#
# A place is WHERE/WORKLOAD, or WHERE/WORKLOAD/CONTAINER for another than its first container.
# WHERE is control-plane, management:NAMESPACE, or cluster:NAMESPACE for a guest or a standalone
# cluster. A workload of `*` is every pod there that fails. `$pool` is each in-place NodePool.
# Only the platform's namespaces belong here: a tenant's own workloads are never read.

groups:
  operator: &operator [control-plane/control-plane-operator]
  hypershift: &hypershift ["management:hypershift/operator"]
  keys: &keys ["control-plane/kube-apiserver/*kms*"]
  routers: &routers
    - control-plane/router
    - control-plane/private-router
    - management:openshift-ovn-kubernetes/ovnkube-node/ovn-controller
  names: &names ["management:hypershift/external-dns"]
  machines: &machines [control-plane/capi-provider/manager, control-plane/capi-provider, control-plane/cluster-api]
  ignition: &ignition [control-plane/ignition-server]
  tunnel: &tunnel [control-plane/kube-apiserver/konnectivity-server, "cluster:kube-system/konnectivity-agent"]
  updates: &updates
    - cluster:$pool-upgrade/machine-config-daemon*
    - cluster:openshift-machine-config-operator/machine-config-daemon
  network: &network
    - cluster:openshift-ovn-kubernetes/*
    - cluster:openshift-sdn/*
    - cluster:openshift-multus/*

logs:
  # A sidecar, such as a KMS plugin, is often why the main container fails.
  - of: [Component/*]
    read: [control-plane/$name/*]
  - of: [Component/*apiserver, Component/kube-controller-manager, Component/kube-scheduler]
    read: [control-plane/etcd]
  - of: [Deployment/*]
    read: ["management:hypershift/$name"]

  - of: ["Cluster:control-plane-down", "Cluster:guest-unreachable"]
    read: [control-plane/kube-apiserver, control-plane/etcd, *keys, *routers, *names, *operator]
  - of: ["Cluster:key-*", "Cluster:reencryption-failed", "Cluster:own-etcd-down"]
    read: [*keys, control-plane/kube-apiserver]
  - of: ["Cluster:components-unavailable"]
    read: [control-plane/*, control-plane/etcd]
  - of: ["Cluster:ignition-*"]
    read: *ignition
  - of: ["Cluster:nodes-unreachable", "Cluster:api-unreachable-from-guest", "Cluster:konnectivity-agents"]
    read: *tunnel
  - of: ["Cluster:guest-configuration-fails"]
    read: [control-plane/hosted-cluster-config-operator]
  - of: ["Cluster:login-provider-invalid"]
    read: [control-plane/oauth-openshift]
  - of: ["Cluster:*-not-accepted", "Cluster:*operators-fail*", "Cluster:install-stalled", "Cluster:upgrade-stalled"]
    read: [control-plane/cluster-version-operator, "cluster:openshift-cluster-version/cluster-version-operator"]
  - of: ["Cluster:install-stalled", "Cluster:upgrade-stalled"]
    read: [control-plane/hosted-cluster-config-operator]
  - of: ["Cluster:infrastructure-not-ready"]
    read: *names
  - of: ["Cluster:deletion-stalled"]
    read: [*machines, control-plane/hosted-cluster-config-operator]
  - of: ["Cluster:*", "!Cluster:known-fault", "!Cluster:*operators-fail*", "!Cluster:guest-unreachable", "!Cluster:no-workers"]
    read: [*operator, *hypershift]

  - of: [NodePool/*]
    when: [pool-ignition-not-reached, pool-not-joining, pool-waiting, machine-ignition]
    read: [control-plane/virt-launcher-$name*/guest-console-log, *ignition, control-plane/machine-approver, *names]
  - of: [NodePool/*]
    when: [payload-not-generated, invalid-pool-*, pool-invalid]
    read: *ignition
  - of: [NodePool/*]
    when: [nodepool-update-stalled]
    read: [*updates, control-plane/hosted-cluster-config-operator]
  - of: [NodePool/*]
    when: [pool-without-machines, pool-waiting]
    read: [control-plane/cluster-autoscaler]
  - of: [CertificateSigningRequest/*]
    read: [control-plane/machine-approver, "cluster:openshift-cluster-machine-approver/machine-approver/machine-approver-controller"]
  - of: [NodePool/*]
    when: [pool-without-machines, pool-instances-pending, pool-waiting, machine-error, nodepool-update-stalled, deletion-stalled]
    read: *machines
  - of: [NodePool/*]
    when: [pool-without-machines, pool-invalid, pool-waiting, nodepool-update-stalled, deletion-stalled]
    read: *hypershift
  - of: [Machine/*, MachineSet/*]
    when: [machines-*, machine-error]
    read: ["cluster:openshift-machine-api/machine-api-controllers/machine-controller"]

  - of: [Node/*, MachineConfigPool/*]
    when: [machine-config, drain-blocked]
    read: *updates
  - of: [Node/*]
    when: [node-without-network-plugin, node-network-unavailable]
    read: [*network, control-plane/ovnkube-control-plane, control-plane/cluster-network-operator]

  - of: [IngressController/*]
    when: [router-not-starting, routers-*, router-certificate]
    read: ["cluster:openshift-ingress/router-$name"]
  - of: [IngressController/*, Service/*]
    when: [router-load-balancer, load-balancer-pending]
    read: ["control-plane/*cloud-controller-manager*"]
  - of: [IngressController/*]
    when: [router-dns, router-load-balancer, routers-down, ingress-not-admitted, router-not-deployed]
    read: [control-plane/ingress-operator, "cluster:openshift-ingress-operator/ingress-operator"]

  # kube-apiserver says why it cannot reach an aggregated API.
  - of: [APIService/*]
    read: [control-plane/kube-apiserver, control-plane/kube-apiserver/konnectivity-server, control-plane/konnectivity-agent]
  - of: [ClusterOperator/*, IngressController/*]
    when: [operator-cannot-resolve, request-no-resolver]
    read: ["cluster:openshift-dns/dns-default"]
  - of: [ClusterOperator/ingress, ClusterOperator/console, ClusterOperator/authentication]
    when: [operator-cannot-connect]
    read: ["cluster:openshift-ingress/router-default"]
  - of: [ClusterOperator/network]
    read: [*network, control-plane/ovnkube-control-plane]
  - of: [ClusterOperator/authentication, ClusterOperator/console]
    read: [control-plane/oauth-openshift]
  - of: [ClusterOperator/storage]
    read: ["cluster:openshift-cluster-csi-drivers/*", "control-plane/*csi-driver-controller/csi-driver"]
  - of: [ClusterOperator/machine-config]
    read: ["cluster:openshift-machine-config-operator/*"]
  - of: [ClusterOperator/operator-lifecycle-manager*]
    read: ["cluster:openshift-operator-lifecycle-manager/*", control-plane/packageserver, control-plane/olm-operator]
  - of: [ClusterOperator/*]
    read:
      - cluster:openshift-$name/*
      - control-plane/$name-operator
      - control-plane/cluster-$name-operator
      - cluster:openshift-$name-operator/*$name-operator
      - cluster:openshift-$name/*$name-operator
