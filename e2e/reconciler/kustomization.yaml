# The shipped overlay, with shorter times so that the test takes minutes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../jobs/overlays/recovery
  - volume.yaml
components:
  - ../../jobs/components/fs-group
patches:
  # Suspended until the image is built.
  - target: {kind: CronJob}
    patch: |
      - {op: replace, path: /spec/schedule, value: "* * * * *"}
      # The test reads the first run's log at the end.
      - {op: replace, path: /spec/successfulJobsHistoryLimit, value: 100}
      - {op: add, path: /spec/suspend, value: true}
  - target: {kind: ConfigMap, name: hcp-reconciler}
    patch: |
      - op: replace
        path: /data/config.yaml
        value: |
          apiVersion: hcp-reconciler/v1
          thresholds: {stuck-after: 20s}
