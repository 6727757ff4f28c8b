apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-fix
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Corrects manifests in place, keeping their comments and layout, and logs the diff.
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
    - name: report
      type: string
      default: ""
      description: A live report.json, or its folder, from the top of the source workspace. Its patches are made.
    - name: cluster
      type: string
      default: ""
      description: Only these clusters, as NAMESPACE/NAME, separated by commas.
    - name: rule
      type: string
      default: ""
      description: Only these rules or families, separated by commas.
    - name: dry-run
      type: string
      default: "false"
      description: '"true" writes nothing.'
    - name: fail-on
      type: string
      default: incomplete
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
    - name: settings
      description: Holds the files that params name.
      optional: true
      readOnly: true
  results:
    - name: exit-code
      description: The command's exit code.
    - name: changes
      description: How many files changed.
  steps:
    - name: fix
      image: $(params.image)
      workingDir: $(workspaces.source.path)
      command: [hcp-reconciler]
      args: [fix, --, "$(params.path)"]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_EXCLUDE
          value: $(params.exclude)
        - name: HCP_RECONCILER_REPORT
          value: $(params.report)
        - name: HCP_RECONCILER_CLUSTER
          value: $(params.cluster)
        - name: HCP_RECONCILER_RULE
          value: $(params.rule)
        - name: HCP_RECONCILER_DRY_RUN
          value: $(params.dry-run)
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
