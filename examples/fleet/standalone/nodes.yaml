# An OpenShift cluster without HyperShift. It should have three workers, and has one.
apiVersion: v1
kind: Node
metadata:
  name: master-0
  labels:
    kubernetes.io/hostname: master-0
    kubernetes.io/os: linux
    node-role.kubernetes.io/master: ""
    topology.kubernetes.io/zone: us-west-2a
spec:
  taints:
    - {key: node-role.kubernetes.io/master, effect: NoSchedule}
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: master-1
  labels:
    kubernetes.io/hostname: master-1
    kubernetes.io/os: linux
    node-role.kubernetes.io/master: ""
    topology.kubernetes.io/zone: us-west-2b
spec:
  taints:
    - {key: node-role.kubernetes.io/master, effect: NoSchedule}
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: master-2
  labels:
    kubernetes.io/hostname: master-2
    kubernetes.io/os: linux
    node-role.kubernetes.io/master: ""
    topology.kubernetes.io/zone: us-west-2c
spec:
  taints:
    - {key: node-role.kubernetes.io/master, effect: NoSchedule}
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-a-4hx9s
  labels:
    kubernetes.io/hostname: worker-a-4hx9s
    kubernetes.io/os: linux
    node-role.kubernetes.io/worker: ""
    topology.kubernetes.io/zone: us-west-2a
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "250"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
