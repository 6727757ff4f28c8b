# Splits the fleet over four pods of an Indexed Job. They share their state in PostgreSQL, whose
# JDBC URL is the key `state` of the Secret hcp-reconciler.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: cronjob.yaml
  - target:
      kind: CronJob
    patch: |
      - op: add
        path: /spec/jobTemplate/spec/template/spec/containers/0/args/-
        value: --shard=$(JOB_COMPLETION_INDEX)/$(SHARDS)
      # One shard's findings must not stop the others.
      - op: replace
        path: /spec/jobTemplate/spec/podFailurePolicy/rules/1/action
        value: FailIndex
  - patch: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: hcp-reconciler
      $patch: delete
