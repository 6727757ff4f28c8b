apiVersion: v1
kind: Namespace
metadata:
  name: hcp-reconciler
  labels:
    app.kubernetes.io/name: hcp-reconciler
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
