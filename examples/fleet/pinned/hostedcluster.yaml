# The spec is fine. The fault is inside the guest: see guest/ingress.yaml.
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: pinned
  namespace: clusters
spec:
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.14.38-multi
  platform:
    type: Agent
    agent: {agentNamespace: agents}
  dns: {baseDomain: example.com}
  pullSecret: {name: pull-secret}
  controllerAvailabilityPolicy: HighlyAvailable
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
    - {type: Available, status: "True", lastTransitionTime: "2026-01-04T08:00:00Z"}
  version:
    history:
      - {version: 4.14.38, state: Completed, completionTime: "2026-01-04T08:00:00Z"}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  name: pinned
  namespace: clusters
spec:
  clusterName: pinned
  replicas: 3
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.14.38-multi
  platform: {type: Agent}
  management: {upgradeType: InPlace}
status:
  replicas: 3
