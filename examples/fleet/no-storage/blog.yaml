# One of two installs that wait for the same StorageClass.
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: blog
  namespace: clusters
spec:
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.16.30-multi
  platform:
    type: Agent
    agent: {agentNamespace: agents}
  dns: {baseDomain: example.com}
  pullSecret: {name: pull-secret}
  controllerAvailabilityPolicy: SingleReplica
  infrastructureAvailabilityPolicy: HighlyAvailable
  services:
    - service: APIServer
      servicePublishingStrategy:
        type: LoadBalancer
    - service: OAuthServer
      servicePublishingStrategy:
        type: Route
    - service: Konnectivity
      servicePublishingStrategy:
        type: Route
    - service: Ignition
      servicePublishingStrategy:
        type: Route
status:
  conditions:
    - {type: Available, status: "False", lastTransitionTime: "2026-01-05T00:00:00Z"}
  version:
    history:
      - {version: 4.16.30, state: Partial, startedTime: "2026-01-05T00:00:00Z"}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  name: blog
  namespace: clusters
spec:
  clusterName: blog
  replicas: 3
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.16.30-multi
  platform: {type: Agent}
  management: {upgradeType: InPlace}
---
apiVersion: v1
kind: Pod
metadata:
  name: etcd-0
  namespace: clusters-blog
  labels: {app: etcd}
  ownerReferences:
    - {kind: StatefulSet, name: etcd, controller: true}
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      message: "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
      lastTransitionTime: "2026-01-05T00:01:00Z"
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data-etcd-0
  namespace: clusters-blog
spec: {storageClassName: fast}
status: {phase: Pending}
