# Goes after `recovery`. Gives the rights that --allow=name-storage-class needs, and does not pass that flag.
# RBAC cannot limit a patch to some fields, so these allow any change of a pool.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: add
        path: /rules/-
        value: {apiGroups: [hypershift.openshift.io], resources: [nodepools], verbs: [get, patch]}
