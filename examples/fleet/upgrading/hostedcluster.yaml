# Its NodePool has been updating for two days. What holds it is in the guest.
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: upgrading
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
    - {type: Available, status: "True", lastTransitionTime: "2026-01-03T02:00:00Z"}
  version:
    history:
      - {version: 4.16.30, state: Completed, completionTime: "2026-01-03T02:00:00Z"}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  name: upgrading
  namespace: clusters
spec:
  clusterName: upgrading
  replicas: 3
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.16.30-multi
  platform: {type: Agent}
  management: {upgradeType: InPlace}
status:
  replicas: 3
  conditions:
    - {type: UpdatingVersion, status: "True", lastTransitionTime: "2026-01-03T03:00:00Z"}
