# Makes the volume writable where nothing assigns the pod a group. Not for OpenShift, which does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/securityContext/fsGroup
        value: 65532
