# The API server accepts this manifest, but the install never finishes.
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: balanced
  namespace: clusters
spec:
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.17.14-multi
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
        type: LoadBalancer # The control plane operator refuses this.
    - service: Konnectivity
      servicePublishingStrategy:
        type: Route
    - service: Ignition
      servicePublishingStrategy:
        type: LoadBalancer # The HyperShift operator stops at this.
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  name: balanced
  namespace: clusters
spec:
  clusterName: balanced
  replicas: 3
  release:
    image: quay.io/openshift-release-dev/ocp-release:4.17.14-multi
  platform: {type: Agent}
  management: {upgradeType: InPlace}
