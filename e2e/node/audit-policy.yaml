# Every write that is not Kubernetes' own.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - level: None
    users: [system, "system:apiserver", "system:node:node"]
  - level: Request
    verbs: [create, update, patch, delete, deletecollection]
