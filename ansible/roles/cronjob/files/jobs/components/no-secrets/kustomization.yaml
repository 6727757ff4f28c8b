# Reads no Secret, and so no guest. The rules about guests are reported as unchecked.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: ClusterRole
    patch: |
      - op: test
        path: /rules/0/resources/0
        value: secrets
      - op: remove
        path: /rules/0
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/args/-
        value: --guests=none
