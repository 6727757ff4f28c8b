# Gives Prometheus the job's metrics, and rules that page on them. It needs the Prometheus operator.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pushgateway.yaml
  - rules.yaml
patches:
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/env/-
        value: {name: HCP_RECONCILER_PUSHGATEWAY, value: "http://hcp-reconciler-metrics:9091"}
