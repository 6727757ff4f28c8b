# Three Ready workers. The update cannot empty the first.
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  annotations:
    machineconfiguration.openshift.io/state: Degraded
    machineconfiguration.openshift.io/reason: "failed to drain node: worker-1 after 1 hour"
  labels:
    kubernetes.io/hostname: worker-1
    kubernetes.io/os: linux
    node-role.kubernetes.io/worker: ""
spec: {unschedulable: true}
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-03T02:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-2
  labels:
    kubernetes.io/hostname: worker-2
    kubernetes.io/os: linux
    node-role.kubernetes.io/worker: ""
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-03T02:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-3
  labels:
    kubernetes.io/hostname: worker-3
    kubernetes.io/os: linux
    node-role.kubernetes.io/worker: ""
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-03T02:00:00Z"}
