# Goes after `recovery`. Also moves workers out of a zone that cannot launch them.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: add
        path: /rules/-
        value: {apiGroups: [machine.openshift.io], resources: [machinesets], verbs: [get, patch]}
      # To watch the routers come up on the new workers.
      - op: add
        path: /rules/-
        value: {apiGroups: [operator.openshift.io], resources: [ingresscontrollers], verbs: [get]}
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/args/-
        value: --allow=topology/machine-zone-unsupported
