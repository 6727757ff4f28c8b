# The ServiceAccount hcp-reconciler-plan, with the rights of the CronJob's audit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -plan
resources:
  - ../../../jobs/base/rbac
