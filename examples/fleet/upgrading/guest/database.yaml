# The cause: a tenant's only database pod, under a budget that needs it.
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  namespace: orders
  labels: {app: db}
spec:
  nodeName: worker-1
status:
  phase: Running
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: db
  namespace: orders
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: db}
status: {currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0}
