apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- level: None
  users: [harness, "system:apiserver"]
- level: Metadata
  resources:
  - {group: "", resources: [secrets]}
# An eviction or a deletion may ask for a dry run in its body.
- level: Request
  verbs: [create, update, patch, delete, deletecollection]
- level: Metadata
