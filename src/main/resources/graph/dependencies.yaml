# What depends on what. An entry is Kind/name, or Kind/name:aspect for one thing that can be wrong
# with the object: a rule's name or a known fault's id. A cluster has one HostedCluster or
# ClusterVersion, so both are `Cluster`. `*` is any text, `!` excludes, and `$name` is the name of
# the object that depends. Every row that matches an object counts.
#
#   needs     A cause if it is out of service or is named, and began no more than 5 minutes later
#   waitsFor  The same failure seen from closer by: a cause if it is an error, whenever it began
#   reports   The object sums others up: a cause only if its words name it

groups:
  api: &api [Component/etcd, Component/kube-apiserver, "Cluster:control-plane-down"]
  spec: &spec
    - Cluster:unsupported-strategy
    - Cluster:service-*
    - Cluster:strategy-incomplete
    - Cluster:node-port-out-of-range
    - Cluster:endpoint-repeated
    - Cluster:network-invalid
    - Cluster:networks-overlap
    - Cluster:refused-*
  accepted: &accepted [*spec, "Cluster:spec-rejected*"]
  hypershift: &hypershift
    [Deployment/operator, "Cluster:paused", "Cluster:reconciliation-fails", Component/control-plane-operator]
  identity: &identity ["Cluster:identity-*", "Cluster:refused-credentials", "Cluster:refused-oidc", "Cluster:refused-azure-identity"]
  keys: &keys ["Cluster:key-*", "Cluster:own-etcd-down"]
  endpoints: &endpoints
    - Service/*:load-balancer-pending
    - Route/kube-apiserver*
    - Component/router
    - Component/private-router
    - Deployment/external-dns
    - Deployment/router:shared-ingress
    - Cluster:endpoint-*
    - Cluster:infrastructure-not-ready
    - NetworkPolicy/*
  ignition: &ignition [Component/ignition-server*, Route/ignition*, "Cluster:ignition-*"]
  workers: &workers ["Workers:none", "Cluster:no-workers"]
  tunnel: &tunnel [DaemonSet/konnectivity-agent, Route/konnectivity*, "Cluster:konnectivity-agents", "Cluster:nodes-unreachable"]
  placement: &placement
    - IngressController/default:router-pinned
    - IngressController/default:router-unschedulable
    - IngressController/default:router-port-conflict
  # Without an IngressController, the ingress operator or a router stands for the default one.
  traffic: &traffic
    - IngressController/default:routers-*
    - IngressController/default:router-load-balancer
    - IngressController/default:router-dns
    - IngressController/default:certificate-*
    - Cluster:wildcard-routes
    - Cluster:network-collision
    - Route/default-ingress-passthrough*
  updates: &updates ["*:drain-blocked", "*:machine-config", "MachineConfigPool/*:paused"]
  # From the init containers of HyperShift's components, and the arguments of their probers.
  without-api: &without-api
    - "!Component/etcd*"
    - "!Component/control-plane*-operator"
    - "!Component/*router"
    - "!Component/ignition-server*"
    - "!Component/*-catalog"
  without-openshift-api: &without-openshift-api
    - "!Component/kube-*"
    - "!Component/openshift-apiserver"
    - "!Component/konnectivity-agent"
    - "!Component/cluster-api"
    - "!Component/cluster-autoscaler"
    - "!Component/capi-provider"
    - "!Component/machine-approver"
    - "!Component/*cloud-controller-manager*"
  on-masters: &on-masters
    - "!ClusterOperator/etcd"
    - "!ClusterOperator/kube-apiserver"
    - "!ClusterOperator/kube-controller-manager"
    - "!ClusterOperator/kube-scheduler"
    - "!ClusterOperator/openshift-apiserver"

dependencies:
  # The control plane, deepest first. A prober that still runs is waiting for an API, and
  # kube-apiserver reaches the OpenShift APIs through konnectivity-agent.
  - of: [Component/*, *without-api]
    needs: [Component/etcd]
  - of: [Component/*, *without-api, "!Component/kube-apiserver"]
    needs: [Component/kube-apiserver]
  - of: [Component/*, *without-api, *without-openshift-api]
    needs: [Component/openshift-apiserver]
  - of: ["Component/*:prober", "!Component/etcd*", "!Component/kube-apiserver"]
    needs: [Component/etcd, Component/kube-apiserver]
  - of: ["Component/*:prober", "!Component/etcd*", "!Component/kube-apiserver", "!Component/openshift-apiserver"]
    needs: [Component/openshift-apiserver]
  - of: ["Component/*:prober", "!Component/etcd*", *without-openshift-api]
    needs: [Component/konnectivity-agent]
  - of: [Component/kube-apiserver, Component/openshift-apiserver, Component/openshift-oauth-apiserver]
    needs: *keys
  - of:
      - Component/capi-provider
      - Component/*cloud-controller-manager*
      - Component/cloud-network-config-controller
      - Component/*csi-driver-controller
      - Component/karpenter*
    needs: *identity

  # What a HostedCluster or ClusterVersion says of itself.
  - of: ["Cluster:control-plane-down"]
    needs: [Component/etcd, Component/kube-apiserver, *keys, *endpoints]
    reports: [Component/*]
  - of: ["Cluster:guest-unreachable"]
    needs: [*api, *endpoints, "Cluster:certificate-expiring"]
  - of: ["Cluster:spec-rejected*"]
    waitsFor: *spec
  - of: ["Cluster:security-group-not-created", "Cluster:endpoint-aws", "Cluster:endpoint-dns-aws", "Cluster:endpoint-gcp", "Cluster:endpoint-azure"]
    needs: [*identity, Component/control-plane-operator]
  - of: ["Cluster:endpoint-aws", "Cluster:endpoint-gcp", "Cluster:endpoint-azure"]
    waitsFor: ["Cluster:endpoint-service-*"]
  - of: ["Cluster:key-*"]
    needs: *identity
  - of: ["Cluster:infrastructure-not-ready"]
    waitsFor: ["Service/*:load-balancer-pending", "Route/*:route-rejected", *accepted]
    needs: [*endpoints, *hypershift]
  - of: ["Cluster:reconciliation-fails"]
    needs: [*accepted, *endpoints, *api]
  - of: ["Cluster:etcd-recovery-*"]
    reports: [Component/etcd]
  - of: ["Cluster:ignition-lacks-images"]
    needs: *accepted
  - of: ["Cluster:ignition-not-deployed"]
    waitsFor: [*api, *keys]
  - of: ["Cluster:ignition-unavailable", "Cluster:ignition-not-deployed"]
    waitsFor: [Component/ignition-server*]
    needs: [*accepted, *hypershift, *endpoints, *api, *ignition]
  - of: ["Cluster:components-unavailable"]
    reports: [Component/*]
    needs: *api
  - of: ["Cluster:autonode-unknown"]
    needs: [Component/karpenter*]
  - of: ["Cluster:login-provider-invalid"]
    needs: [*api, *workers]
  - of: ["Cluster:guest-configuration-fails"]
    needs: [*api, Component/openshift-apiserver, Component/hosted-cluster-config-operator]
  - of: ["Cluster:no-workers"]
    waitsFor: ["Workers:none"]
  - of: ["Cluster:nodes-unreachable"]
    waitsFor: [DaemonSet/konnectivity-agent, "Cluster:konnectivity-agents"]
    needs: [*api, *endpoints, *workers, Route/konnectivity*, "Cluster:network-collision"]
  - of: ["Cluster:api-unreachable-from-guest"]
    needs: [*api, *endpoints, *workers]
  - of: ["Cluster:release-not-accepted"]
    needs: *api
  - of: ["Cluster:*operators-fail*", "Cluster:install-stalled", "Cluster:upgrade-stalled"]
    reports: [ClusterOperator/*]
    needs: [*api, *workers, "Workers:few", *traffic, *tunnel, *updates, Component/openshift-apiserver]
  - of: ["Cluster:install-stalled", "Cluster:upgrade-stalled"]
    waitsFor: ["*:surge-blocked", *accepted, "Cluster:*-not-accepted"]
    needs: [*hypershift, *identity, *keys, *endpoints, *placement, Component/*, "!Component/*-catalog", ClusterOperator/*, "Node/*:out"]
  - of: ["*:deletion-stalled"]
    needs: [Deployment/operator, "Cluster:paused", "NodePool/$name:paused", "*:drain-blocked"]

  # Pools and their machines.
  - of: ["NodePool/*:nodepool-short", "NodePool/*:machine-without-node"]
    waitsFor:
      - NodePool/$name:nodepool-machines
      - NodePool/$name:machine-without-node
      - NodePool/$name:nodepool-platform
      - NodePool/$name:nodepool-version
  - of: ["NodePool/*:pool-*"]
    waitsFor: ["NodePool/$name:invalid-pool-*", "NodePool/$name:payload-not-generated", "NodePool/$name:security-group-missing"]
    needs: [*accepted, *hypershift, *api, "NodePool/$name:paused"]
  - of: ["NodePool/*:pool-nodes-down"]
    waitsFor: ["NodePool/$name:nodes"]
  - of: ["NodePool/*:pool-without-machines", "NodePool/*:pool-instances-pending", "NodePool/*:pool-waiting"]
    needs: [Component/capi-provider, Component/cluster-api, *identity, *ignition, "*:pod-virtual-machine"]
  - of: ["NodePool/*:pool-ignition-not-reached", "NodePool/*:pool-not-joining", "NodePool/*:pool-waiting", "NodePool/*:machine-ignition"]
    needs: [*ignition, *endpoints, "Cluster:proxy-bundle-invalid", "Cluster:network-collision"]
  - of: ["NodePool/*:pool-not-joining", "NodePool/*:pool-waiting", "*:machines-not-joining"]
    waitsFor: ["*:csr-pending"]
    needs: [Component/machine-approver]
  - of: ["NodePool/*:machine-credentials"]
    waitsFor: *identity
  - of: ["NodePool/*:pool-without-security-group", "NodePool/*:security-group-missing"]
    waitsFor: ["Cluster:security-group-not-created"]
  - of: ["NodePool/*:invalid-pool-*"]
    waitsFor: ["NodePool/$name:nodepool-platform"]
  - of: ["NodePool/*:invalid-pool-release", "NodePool/*:version-skew"]
    waitsFor: ["NodePool/$name:nodepool-version"]
  - of: ["NodePool/*:invalid-pool-release", "NodePool/*:invalid-pool-machine-config", "NodePool/*:payload-not-generated", "NodePool/*:security-group-missing"]
    needs: [*accepted, *api]
  - of: ["NodePool/*:payload-not-generated"]
    needs: *ignition
  - of: ["NodePool/*:in-place-update-failed"]
    waitsFor: *updates
  - of: ["NodePool/*:nodepool-update-stalled"]
    waitsFor: [NodePool/$name]
    needs: [*hypershift, *api, Component/capi-provider, Component/cluster-api]

  # Nodes, and what runs on them.
  - of: ["Node/*:node-silent"]
    needs: [*api, *endpoints]
  - of: ["Node/*:node-without-network-plugin"]
    needs: [Component/ovnkube-*, Component/cluster-network-operator]
  - of: ["*:konnectivity-agents"]
    needs: [*api, *endpoints, *workers, Route/konnectivity*]

  # Routers.
  - of: ["IngressController/*:router-unschedulable", "IngressController/*:router-load-balancer"]
    needs: *workers
  - of: ["IngressController/*:router-load-balancer"]
    needs: [Component/*cloud-controller-manager*]
  - of: ["IngressController/*:provider-denied"]
    needs: *identity
  - of: ["IngressController/*:pod-crashing", "IngressController/*:pod-not-ready"]
    needs: [*api, Component/openshift-apiserver]
  - of: ["IngressController/*:pod-sandbox-failed", "IngressController/*:pod-not-started"]
    waitsFor: [ClusterOperator/network]
  - of: ["IngressController/default:routers-down"]
    waitsFor:
      - *placement
      - IngressController/default:router-not-starting
      - IngressController/default:router-certificate
      - IngressController/default:ingress-not-admitted
      - IngressController/default:router-selector-invalid
      - IngressController/default:router-not-deployed
      - *workers
  - of: ["IngressController/*:router-not-deployed"]
    needs: [*api, Component/ingress-operator]
  # A hosted cluster's canary check leaves its control plane through konnectivity. A router without
  # a node leaves its address unserved, but takes no name out of DNS.
  - of: ["IngressController/default:request-*"]
    needs: *tunnel
  - of: ["IngressController/default:request-*", "!IngressController/default:request-no-name"]
    needs: [*placement, *traffic, "IngressController/default:router-not-starting", ClusterOperator/dns, ClusterOperator/network]
  - of: ["IngressController/default:request-no-resolver"]
    waitsFor: [ClusterOperator/dns, ClusterOperator/network]

  - of: [APIService/*]
    needs: [*api, Component/konnectivity-agent]
  - of: ["ClusterOperator/*:operator-cannot-connect", ClusterOperator/operator-lifecycle-manager-packageserver]
    needs: [APIService/*]

  # ClusterOperators. One that names a fault of its own has no operator-* aspect.
  - of: ["ClusterOperator/*:operator-degraded"]
    waitsFor: *placement
  - of: [ClusterOperator/*]
    needs: *api
    reports: [Node/*, Component/*-*]
  - of: [ClusterOperator/*, *on-masters]
    needs: *workers
  - of: [ClusterOperator/ingress]
    reports: [IngressController/*, "!IngressController/*:router-no-spare", "!IngressController/*:router-evicted"]
    needs: [IngressController/default, "!IngressController/*:router-no-spare", "!IngressController/*:router-evicted", *traffic]
  - of: [ClusterOperator/machine-api]
    needs: [MachineSet/*, Machine/*]
  - of: [ClusterOperator/machine-config]
    waitsFor: *updates
  # One node of many takes some of an operator's pods, and not all.
  - of: ["ClusterOperator/*:operator-*-pods", "ClusterOperator/*:operator-silent"]
    needs: ["Workers:few"]
  - of: ["ClusterOperator/*:operator-short-of-pods", ClusterOperator/control-plane-machine-set]
    needs: ["Node/*:out", "Node/*:master-not-ready"]
  - of: ["ClusterOperator/*:operator-*", "!ClusterOperator/etcd"]
    needs: [ClusterOperator/etcd, Component/$name*, Component/openshift-apiserver]
  - of: ["ClusterOperator/*:operator-*", "!ClusterOperator/etcd", "!ClusterOperator/kube-apiserver"]
    needs: [ClusterOperator/kube-apiserver, ClusterOperator/network]
  - of: ["ClusterOperator/*:operator-*", *on-masters, "!ClusterOperator/network"]
    needs: [ClusterOperator/dns]
  - of: ["ClusterOperator/*:operator-*", *on-masters, "!ClusterOperator/network", "!ClusterOperator/dns"]
    needs: [ClusterOperator/openshift-apiserver]
  - of: ["ClusterOperator/authentication:operator-*", "ClusterOperator/console:operator-*", "ClusterOperator/monitoring:operator-*"]
    needs: [ClusterOperator/ingress, *traffic, *tunnel]
  - of: ["ClusterOperator/authentication:operator-*", "ClusterOperator/console:operator-*"]
    needs: ["IngressController/default:router-certificate", Component/*oauth*, Route/oauth*]
  - of: ["ClusterOperator/console:operator-*"]
    needs: [ClusterOperator/authentication]
  - of: ["ClusterOperator/image-registry:operator-*", "ClusterOperator/monitoring:operator-*"]
    needs: [ClusterOperator/storage]
  - of: [ClusterOperator/image-registry, ClusterOperator/ingress, ClusterOperator/storage]
    needs: [ClusterOperator/cloud-credential, *identity]
  - of: [ClusterOperator/cluster-autoscaler, ClusterOperator/control-plane-machine-set]
    needs: [ClusterOperator/machine-api]
  - of: [ClusterOperator/operator-lifecycle-manager-packageserver]
    needs: [Component/packageserver]
