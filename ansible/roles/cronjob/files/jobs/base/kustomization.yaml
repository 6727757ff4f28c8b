# Audits the fleet every two minutes. It may write only its own result.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hcp-reconciler
labels:
  - pairs:
      app.kubernetes.io/name: hcp-reconciler
    includeTemplates: true
resources:
  - namespace
  - rbac
  - config.yaml
  - result.yaml
  - state.yaml
  - cronjob.yaml
