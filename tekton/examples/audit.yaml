apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  generateName: hcp-audit-
  namespace: hcp-reconciler
spec:
  pipelineRef:
    name: hcp-reconciler-remediate
  taskRunTemplate:
    serviceAccountName: hcp-reconciler-plan
  params:
    - {name: format, value: html}
    - {name: fail-on, value: error}
  workspaces:
    - name: report
      volumeClaimTemplate:
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: 1Gi
