apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-merge
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Puts the reports of shards together at the top of the workspace, and judges the whole.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: format
      type: string
      default: ""
      description: Any of html, junit, sarif, markdown and prometheus, separated by commas.
    - name: fail-on
      type: string
      default: incomplete
      description: none, incomplete, error or warning.
    - name: latest
      type: string
      default: "false"
      description: '"true" judges only the newest of the reports that exist, and writes nothing.'
    - name: reports
      type: array
      description: The folders in the workspace that hold the reports.
  workspaces:
    - name: report
      description: Takes report.json, the patches and any other formats.
  results:
    - name: exit-code
      description: The command's exit code.
    - name: clusters
      description: How many clusters were checked.
    - name: errors
      description: How many errors remain.
    - name: warnings
      description: How many warnings remain.
    - name: incomplete
      description: How many clusters and files could not be read.
    - name: health
      description: The worst of any cluster, out of down, degraded, unknown, progressing and healthy.
    - name: down
      description: How many clusters are down.
    - name: degraded
      description: How many clusters are degraded.
    - name: incidents
      description: How many causes hit several clusters.
  steps:
    - name: merge
      image: $(params.image)
      workingDir: $(workspaces.report.path)
      command: [hcp-reconciler]
      args: [merge, --, "$(params.reports[*])"]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_OUT
          value: "."
        - name: HCP_RECONCILER_LATEST
          value: $(params.latest)
        - name: HCP_RECONCILER_FORMAT
          value: $(params.format)
        - name: HCP_RECONCILER_FAIL_ON
          value: $(params.fail-on)
      computeResources:
        requests:
          cpu: 500m
          memory: 448Mi
        limits:
          memory: 512Mi
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop: [ALL]
        seccompProfile:
          type: RuntimeDefault
      volumeMounts:
        - name: tmp
          mountPath: /tmp
  volumes:
    - name: tmp
      emptyDir: {}
