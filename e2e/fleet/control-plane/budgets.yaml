# As HyperShift makes them for a single replica, before 4.20 added AlwaysAllow.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: etcd}
spec: {minAvailable: 1, selector: {matchLabels: {app: etcd}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: kube-apiserver}
spec: {minAvailable: 1, selector: {matchLabels: {app: kube-apiserver}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: openshift-apiserver}
spec: {minAvailable: 1, selector: {matchLabels: {app: openshift-apiserver}}}
