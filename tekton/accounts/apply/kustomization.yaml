# The ServiceAccount hcp-reconciler-apply, which may carry out every remedy. It is installed apart.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -apply
resources:
  - ../../../jobs/base/rbac
components:
  - ../../../jobs/components/recovery
  - ../../../jobs/components/topology
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: add
        path: /rules/-
        value: {apiGroups: [hypershift.openshift.io], resources: [nodepools], verbs: [get, patch]}
      - op: add
        path: /rules/-
        value: {apiGroups: [operator.openshift.io], resources: [ingresscontrollers], verbs: [patch]}
