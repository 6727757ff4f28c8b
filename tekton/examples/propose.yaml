# The claim `manifests` holds a checkout in the folder `source`. The report goes in its hcp-report.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  generateName: hcp-propose-
  namespace: hcp-reconciler
spec:
  pipelineRef:
    name: hcp-reconciler-propose
  taskRunTemplate:
    serviceAccountName: hcp-reconciler-plan
    podTemplate:
      securityContext:
        fsGroup: 65532  # Remove this on OpenShift, which assigns its own.
  params:
    - name: image
      value: registry.example.com/hcp-reconciler:0.2.0
    - {name: path, value: clusters}
  workspaces:
    - name: source
      subPath: source
      persistentVolumeClaim:
        claimName: manifests
