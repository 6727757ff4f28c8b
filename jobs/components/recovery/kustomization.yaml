# Runs `apply`, which only replaces stuck control-plane pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: add
        path: /rules/-
        value: {apiGroups: [""], resources: [pods/eviction, events], verbs: [create]}
      # To delete a stuck pod whose disruption budget refuses an eviction, and to watch for the cure.
      - op: add
        path: /rules/-
        value: {apiGroups: [""], resources: [pods], verbs: [get, delete]}
      - op: add
        path: /rules/-
        value: {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get]}
      # RBAC cannot limit `create` by name.
      - op: add
        path: /rules/-
        value: {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
      - op: add
        path: /rules/-
        value: {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [hcp-reconciler], verbs: [get, update]}
  - target:
      kind: CronJob
    patch: |
      # The next run resumes, and begins the longest watch of a cure, 13 minutes, anew.
      - op: replace
        path: /spec/jobTemplate/spec/activeDeadlineSeconds
        value: 900
      - op: replace
        path: /spec/jobTemplate/spec/template/spec/containers/0/args/0
        value: apply
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/args/-
        value: --delete-unready
