# Goes after `recovery`. Gives the rights that --allow=replace-machine needs, and does not pass that flag.
# RBAC cannot tell a Failed Machine from another, so these allow the deletion of any.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: add
        path: /rules/-
        value: {apiGroups: [cluster.x-k8s.io, machine.openshift.io], resources: [machines], verbs: [get, delete]}
      - op: add
        path: /rules/-
        value: {apiGroups: [machine.openshift.io], resources: [machinesets], verbs: [get]}
      - op: add
        path: /rules/-
        value: {apiGroups: [hypershift.openshift.io], resources: [nodepools], verbs: [get]}
