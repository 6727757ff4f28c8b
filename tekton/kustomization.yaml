apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hcp-reconciler
resources:
  - ../jobs/base/namespace
  - accounts/plan
  - tasks/apply.yaml
  - tasks/check.yaml
  - tasks/explain.yaml
  - tasks/fix.yaml
  - tasks/merge.yaml
  - tasks/plan.yaml
  - tasks/simulate.yaml
  - pipelines/preflight.yaml
  - pipelines/propose.yaml
  - pipelines/recover.yaml
  - pipelines/remediate.yaml
  - pipelines/sharded.yaml
