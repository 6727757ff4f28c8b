# Both routers must run on worker-1, but only one can have its ports 80 and 443.
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata:
  name: default
  namespace: openshift-ingress-operator
spec:
  replicas: 2
  endpointPublishingStrategy:
    type: HostNetwork
  nodePlacement:
    nodeSelector:
      matchLabels:
        kubernetes.io/hostname: worker-1 # The pin.
---
apiVersion: v1
kind: Pod
metadata:
  name: router-default-b5n8c
  namespace: openshift-ingress
  labels:
    ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
spec:
  nodeName: worker-1
status:
  phase: Running
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: v1
kind: Pod
metadata:
  name: router-default-t6r2j
  namespace: openshift-ingress
  labels:
    ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      lastTransitionTime: "2026-01-04T08:00:00Z"
      message: >-
        0/3 nodes are available: 1 node(s) didn't have free ports for the requested pod ports,
        2 node(s) didn't match Pod's node affinity/selector.
