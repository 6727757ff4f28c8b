apiVersion: v1
kind: ServiceAccount
metadata:
  name: hcp-reconciler
  namespace: hcp-reconciler
---
# Every mode edits this one role, so that applying a narrower mode takes the wider one's rights away.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hcp-reconciler
rules:
  # For the guests' kubeconfigs. This makes the job an administrator of every guest, and lets it
  # read any other Secret whose name it knows. components/no-secrets removes it.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  - apiGroups: [hypershift.openshift.io]
    resources: [hostedclusters]
    verbs: [get, list]
  - apiGroups: [hypershift.openshift.io]
    resources: [nodepools]
    verbs: [list]
  # The HyperShift operator's version.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [supported-versions]
    verbs: [get]
  # Control planes.
  - apiGroups: [""]
    resources: [events, nodes, pods, services]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments, replicasets, statefulsets]
    verbs: [list]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
  # The logs that can explain a trouble, and those of a pod before it is removed. This lets the job
  # read any pod's. With --logs=none it needs none.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # What lies below a NodePool that is in trouble.
  - apiGroups: [cluster.x-k8s.io]
    resources: [machines]
    verbs: [list]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources:
      - awsmachines
      - azuremachines
      - gcpmachines
      - ibmpowervsmachines
      - kubevirtmachines
      - openstackmachines
    verbs: [list]
  - apiGroups: [capi-provider.agent-install.openshift.io]
    resources: [agentmachines]
    verbs: [list]
  - apiGroups: [agent-install.openshift.io]
    resources: [agents]
    verbs: [list]
  - apiGroups: [kubevirt.io]
    resources: [virtualmachineinstances, virtualmachines]
    verbs: [list]
  - apiGroups: [cdi.kubevirt.io]
    resources: [datavolumes]
    verbs: [list]
  - apiGroups: [config.openshift.io]
    resources: [networks]
    verbs: [list]
  # Whether the backup that paused a cluster still runs.
  - apiGroups: [velero.io]
    resources: [backups, restores]
    verbs: [list]
  # For simulate: which fields are immutable, and what holds an upgrade back.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [hostedclusters.hypershift.openshift.io, nodepools.hypershift.openshift.io]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [admin-acks, admin-gates]
    verbs: [get]
  - apiGroups: [apiserver.openshift.io]
    resources: [apirequestcounts]
    verbs: [list]
  # The port of a private guest.
  - apiGroups: [""]
    resources: [services]
    resourceNames: [kube-apiserver]
    verbs: [get]
  # Its UID tells this hub from others, whatever its address.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  # The management cluster itself.
  - apiGroups: [config.openshift.io]
    resources: [clusteroperators, clusterversions, infrastructures, ingresses]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets]
    verbs: [list]
  - apiGroups: [ingress.operator.openshift.io]
    resources: [dnsrecords]
    verbs: [list]
  - apiGroups: [operator.openshift.io]
    resources: [ingresscontrollers]
    verbs: [list]
  - apiGroups: [machine.openshift.io]
    resources: [machines, machinesets]
    verbs: [list]
  - apiGroups: [machineconfiguration.openshift.io]
    resources: [machineconfigpools]
    verbs: [list]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [list]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list]
  - apiGroups: [autoscaling.openshift.io]
    resources: [machineautoscalers]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: hcp-reconciler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: hcp-reconciler
subjects:
  - kind: ServiceAccount
    name: hcp-reconciler
    namespace: hcp-reconciler
