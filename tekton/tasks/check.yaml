apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-check
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Checks manifests, with no cluster and no credentials.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: path
      type: string
      default: "."
      description: A file or folder in the source workspace.
    - name: exclude
      type: string
      default: ""
      description: A glob of files to leave out.
    - name: rule
      type: string
      default: ""
      description: Only these rules or families, separated by commas.
    - name: format
      type: string
      default: ""
      description: Any of html, junit, sarif, markdown and prometheus, separated by commas.
    - name: fail-on
      type: string
      default: error
      description: none, incomplete, error or warning.
    - name: config
      type: string
      default: ""
      description: The path of a configuration file, such as /workspace/settings/config.yaml.
    - name: faults
      type: string
      default: ""
      description: The path of your own known faults, such as /workspace/settings/faults.yaml.
  workspaces:
    - name: source
      description: The manifests.
    - name: report
      description: Takes report.json, the patches and any other formats. Without it, hcp-report in `source` does.
      optional: true
    - name: settings
      description: Holds the files that params name.
      optional: true
      readOnly: true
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
    - name: check
      image: $(params.image)
      workingDir: $(workspaces.source.path)
      command: [hcp-reconciler]
      args: [plan, "--from=$(params.path)"]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_OUT
          value: $(workspaces.report.path)
        - name: HCP_RECONCILER_EXCLUDE
          value: $(params.exclude)
        - name: HCP_RECONCILER_RULE
          value: $(params.rule)
        - name: HCP_RECONCILER_FORMAT
          value: $(params.format)
        - name: HCP_RECONCILER_FAIL_ON
          value: $(params.fail-on)
        - name: HCP_RECONCILER_CONFIG
          value: $(params.config)
        - name: HCP_RECONCILER_FAULTS
          value: $(params.faults)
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
