# Each run puts its report here. It has no data of its own, so applying it again keeps the last.
apiVersion: v1
kind: ConfigMap
metadata:
  name: hcp-reconciler-result
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hcp-reconciler-result
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [hcp-reconciler-result]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hcp-reconciler-result
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hcp-reconciler-result
subjects:
  - kind: ServiceAccount
    name: hcp-reconciler
    namespace: hcp-reconciler
