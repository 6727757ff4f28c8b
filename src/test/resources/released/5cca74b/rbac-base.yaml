apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: hcp-reconciler
  name: hcp-reconciler
  namespace: hcp-reconciler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: hcp-reconciler
  name: hcp-reconciler
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
- apiGroups:
  - hypershift.openshift.io
  resources:
  - hostedclusters
  verbs:
  - get
  - list
- apiGroups:
  - hypershift.openshift.io
  resources:
  - nodepools
  verbs:
  - list
- apiGroups:
  - ""
  resourceNames:
  - supported-versions
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  - nodes
  - pods
  - services
  verbs:
  - list
- apiGroups:
  - apps
  resources:
  - deployments
  - statefulsets
  verbs:
  - list
- apiGroups:
  - ""
  resourceNames:
  - kube-apiserver
  resources:
  - services
  verbs:
  - get
- apiGroups:
  - config.openshift.io
  resources:
  - clusteroperators
  - clusterversions
  - infrastructures
  - ingresses
  verbs:
  - list
- apiGroups:
  - operator.openshift.io
  resources:
  - ingresscontrollers
  verbs:
  - list
- apiGroups:
  - machine.openshift.io
  resources:
  - machines
  - machinesets
  verbs:
  - list
- apiGroups:
  - autoscaling.openshift.io
  resources:
  - machineautoscalers
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: hcp-reconciler
  name: hcp-reconciler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: hcp-reconciler
subjects:
- kind: ServiceAccount
  name: hcp-reconciler
  namespace: hcp-reconciler
