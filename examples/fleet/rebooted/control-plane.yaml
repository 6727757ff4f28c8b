# Four of its forty or so pods, 50 minutes after the management cluster restarted.
apiVersion: v1
kind: Pod
metadata:
  name: etcd-0
  namespace: clusters-rebooted
  labels: {app: etcd}
  ownerReferences:
    - {kind: StatefulSet, name: etcd, controller: true}
spec:
  nodeName: host-2
status:
  phase: Running
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-05T02:15:00Z"}
---
apiVersion: v1
kind: Pod
metadata:
  name: kube-apiserver-1b2ed-mjbmm
  namespace: clusters-rebooted
  labels: {app: kube-apiserver, pod-template-hash: "1b2ed"}
  ownerReferences:
    - {kind: ReplicaSet, name: kube-apiserver-1b2ed, controller: true}
spec:
  nodeName: host-3
status:
  phase: Running
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-01-05T02:15:00Z"}
---
# The cause: it crash-loops, although all that it needs is Ready. A new pod would start.
apiVersion: v1
kind: Pod
metadata:
  name: openshift-apiserver-3184f-hnnqd
  namespace: clusters-rebooted
  uid: abf4a07c-5660-4224-9b19-1bf4d8441b56
  labels: {app: openshift-apiserver, pod-template-hash: "3184f"}
  ownerReferences:
    - {kind: ReplicaSet, name: openshift-apiserver-3184f, controller: true}
spec:
  nodeName: host-1
status:
  phase: Running
  conditions:
    - {type: Ready, status: "False", lastTransitionTime: "2026-01-05T02:10:00Z"}
  initContainerStatuses:
    - name: oas-trust-anchor-generator
      restartCount: 10
      state:
        waiting: {reason: CrashLoopBackOff}
      lastState:
        terminated: {exitCode: 1, reason: Error, finishedAt: "2026-01-05T03:00:00Z"}
---
# The symptom: it waits for openshift-apiserver.
apiVersion: v1
kind: Pod
metadata:
  name: ingress-operator-634f8-wkhkv
  namespace: clusters-rebooted
  uid: ef412ed6-f1cf-4992-96df-648647adec26
  labels: {app: ingress-operator, pod-template-hash: "634f8"}
  ownerReferences:
    - {kind: ReplicaSet, name: ingress-operator-634f8, controller: true}
spec:
  nodeName: host-2
status:
  phase: Running
  conditions:
    - {type: Ready, status: "False", lastTransitionTime: "2026-01-05T02:10:00Z"}
  initContainerStatuses:
    - name: availability-prober
      restartCount: 1
      state:
        running: {startedAt: "2026-01-05T02:15:00Z"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kube-apiserver
  namespace: clusters-rebooted
spec:
  replicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: openshift-apiserver
  namespace: clusters-rebooted
spec:
  replicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress-operator
  namespace: clusters-rebooted
spec:
  replicas: 1
