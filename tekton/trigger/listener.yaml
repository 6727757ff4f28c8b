apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata:
  name: hcp-reconciler
spec:
  serviceAccountName: hcp-reconciler-listener
  triggers:
    - triggerRef: hcp-reconciler-recover
    - triggerRef: hcp-reconciler-alert
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: hcp-reconciler-listener
---
# Tekton Triggers installs both of these roles.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hcp-reconciler-listener
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: tekton-triggers-eventlistener-roles
subjects:
  - kind: ServiceAccount
    name: hcp-reconciler-listener
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: hcp-reconciler-listener
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: tekton-triggers-eventlistener-clusterroles
subjects:
  - kind: ServiceAccount
    name: hcp-reconciler-listener
