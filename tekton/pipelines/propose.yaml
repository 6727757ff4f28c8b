apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: hcp-reconciler-propose
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Plans the live clusters, and makes the proven patches in a checkout, ready for a pull request.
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
    - name: cluster
      type: string
      default: ""
      description: Only these clusters, as NAMESPACE/NAME, separated by commas.
    - name: rule
      type: string
      default: ""
      description: Only these rules or families, separated by commas.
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
      description: The checkout. The report and the state go in its hcp-report.
    - name: settings
      description: Holds the files that params name.
      optional: true
  tasks:
    # Of every cluster, since their names tell fix whose a file is.
    - name: plan
      taskRef:
        name: hcp-reconciler-plan
      params:
        - {name: image, value: $(params.image)}
        - {name: out, value: hcp-report/}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
        - {name: fail-on, value: none}
      workspaces:
        - {name: report, workspace: source}
        - {name: settings, workspace: settings}
    - name: fix
      taskRef:
        name: hcp-reconciler-fix
      runAfter: [plan]
      params:
        - {name: image, value: $(params.image)}
        - {name: report, value: hcp-report}
        - {name: path, value: $(params.path)}
        - {name: exclude, value: $(params.exclude)}
        - {name: cluster, value: $(params.cluster)}
        - {name: rule, value: $(params.rule)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
      workspaces:
        - {name: source, workspace: source}
        - {name: settings, workspace: settings}
  results:
    - name: changes
      value: $(tasks.fix.results.changes)
    - name: incomplete
      value: $(tasks.plan.results.incomplete)
