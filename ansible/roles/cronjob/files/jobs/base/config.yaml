apiVersion: v1
kind: ConfigMap
metadata:
  name: hcp-reconciler
data:
  # The --config file: settings, thresholds, waivers and your own checks.
  config.yaml: |
    apiVersion: hcp-reconciler/v1
