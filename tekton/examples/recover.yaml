# Needs tekton/accounts/apply.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  generateName: hcp-recover-
  namespace: hcp-reconciler
spec:
  pipelineRef:
    name: hcp-reconciler-remediate
  taskRunTemplate:
    serviceAccountName: hcp-reconciler-plan
  taskRunSpecs:
    - pipelineTaskName: apply
      serviceAccountName: hcp-reconciler-apply
  params:
    - {name: apply, value: "true"}
    - {name: delete-unready, value: "true"}
    - {name: rule, value: recovery}
  workspaces:
    - name: report
      volumeClaimTemplate:
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: 1Gi
