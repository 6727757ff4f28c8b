# The symptom: two routers may not share a node, and the masters are tainted.
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata:
  name: default
  namespace: openshift-ingress-operator
spec:
  replicas: 2
  endpointPublishingStrategy:
    type: LoadBalancerService
---
apiVersion: v1
kind: Pod
metadata:
  name: router-default-f3v8q
  namespace: openshift-ingress
  labels:
    ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
spec:
  nodeName: worker-a-4hx9s
status:
  phase: Running
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: v1
kind: Pod
metadata:
  name: router-default-m7z5g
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
        0/4 nodes are available: 1 node(s) didn't match pod anti-affinity rules,
        3 node(s) had untolerated taint(s).
