# The claim `manifests` holds a checkout in the folder `source`.
apiVersion: tekton.dev/v1
kind: PipelineRun
metadata:
  generateName: hcp-preflight-
  namespace: hcp-reconciler
spec:
  pipelineRef:
    name: hcp-reconciler-preflight
  params:
    - {name: path, value: clusters}
    - {name: format, value: "junit,sarif"}
  workspaces:
    - name: source
      subPath: source
      persistentVolumeClaim:
        claimName: manifests
    - name: report
      subPath: report
      persistentVolumeClaim:
        claimName: manifests
