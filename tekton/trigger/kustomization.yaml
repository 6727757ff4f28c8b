apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hcp-reconciler
resources:
  - ../accounts/apply
  - alert.yaml
  - listener.yaml
  - trigger.yaml
