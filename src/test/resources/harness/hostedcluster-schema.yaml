# The parts of a HostedCluster that the API server itself defaults or enforces, and that we rely on.
properties:
  spec:
    type: object
    x-kubernetes-preserve-unknown-fields: true
    required: [platform, services]
    x-kubernetes-validations:
    - rule: self.platform.type == 'IBMCloud' || self.services == oldSelf.services
      message: services are immutable
    - rule: "size(self.services) >= (self.platform.type == 'IBMCloud' ? 3 : 4)"
      message: too few services
    - rule: self.controllerAvailabilityPolicy == oldSelf.controllerAvailabilityPolicy
      message: controllerAvailabilityPolicy is immutable
    properties:
      controllerAvailabilityPolicy:
        type: string
        enum: [HighlyAvailable, SingleReplica]
        default: HighlyAvailable
      infrastructureAvailabilityPolicy:
        type: string
        enum: [HighlyAvailable, SingleReplica]
        default: SingleReplica
      platform:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        required: [type]
        properties:
          type: {type: string, maxLength: 100}
      services:
        type: array
        maxItems: 6
        items:
          type: object
          required: [service, servicePublishingStrategy]
          properties:
            service:
              type: string
              enum: [APIServer, Ignition, Konnectivity, OAuthServer, OIDC, OVNSbDb]
            servicePublishingStrategy:
              type: object
              required: [type]
              properties:
                type:
                  type: string
                  enum: [LoadBalancer, NodePort, None, Route, S3]
                loadBalancer: &named
                  type: object
                  properties:
                    hostname: {type: string}
                route: *named
                nodePort:
                  type: object
                  required: [address]
                  properties:
                    address: {type: string}
                    port: {type: integer}
