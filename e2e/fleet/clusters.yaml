apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Namespace, metadata: {name: clusters}}
  - &cluster
    apiVersion: hypershift.openshift.io/v1beta1
    kind: HostedCluster
    metadata: {namespace: clusters, name: blog}
    spec:
      release: {image: "registry.invalid/ocp-release:4.17.9-x86_64"}
      platform: {type: Agent, agent: {agentNamespace: hardware}}
      controllerAvailabilityPolicy: SingleReplica
      infrastructureAvailabilityPolicy: SingleReplica
      services:
        - {service: APIServer, servicePublishingStrategy: {type: LoadBalancer}}
        - {service: Ignition, servicePublishingStrategy: {type: Route}}
        - {service: Konnectivity, servicePublishingStrategy: {type: Route}}
        - {service: OAuthServer, servicePublishingStrategy: {type: Route}}
    status:
      kubeconfig: {name: guest}
      conditions:
        - {type: Available, status: "True", lastTransitionTime: "2025-01-01T00:00:00Z"}
      version:
        history:
          - {version: 4.17.9, state: Completed, completionTime: "2025-01-01T00:00:00Z"}
  - <<: *cluster
    metadata: {namespace: clusters, name: fixed}
  - <<: *cluster
    metadata: {namespace: clusters, name: shop}
