apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: hcp-reconciler-preflight
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Fixes the manifests of clusters that do not exist yet, then fails if any error remains.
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
    - name: dry-run
      type: string
      default: "false"
      description: '"true" logs the fixes and leaves the files, so that their errors fail the run.'
    - name: add
      type: string
      default: "false"
      description: '"true" also checks the new clusters against the management cluster that this runs in.'
    - name: change
      type: string
      default: "false"
      description: '"true" does what add does, and also checks the changes to clusters that exist.'
    - name: drain
      type: string
      default: ""
      description: Also fail unless these management nodes, separated by commas, can be drained.
    - name: format
      type: string
      default: ""
      description: Any of html, junit, sarif, markdown and prometheus, separated by commas.
    - name: fail-on
      type: string
      default: error
      description: none, incomplete, error or warning. Any but none also fails a simulation that is not safe.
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
  tasks:
    - name: fix
      taskRef:
        name: hcp-reconciler-fix
      params:
        - {name: image, value: $(params.image)}
        - {name: path, value: $(params.path)}
        - {name: exclude, value: $(params.exclude)}
        - {name: rule, value: $(params.rule)}
        - {name: dry-run, value: $(params.dry-run)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
        - {name: fail-on, value: none}
      workspaces:
        - {name: source, workspace: source}
        - {name: settings, workspace: settings}
    - name: check
      taskRef:
        name: hcp-reconciler-check
      runAfter: [fix]
      params:
        - {name: image, value: $(params.image)}
        - {name: path, value: $(params.path)}
        - {name: exclude, value: $(params.exclude)}
        - {name: rule, value: $(params.rule)}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
      workspaces:
        - {name: source, workspace: source}
        - {name: report, workspace: report}
        - {name: settings, workspace: settings}
    - name: add
      taskRef:
        name: hcp-reconciler-simulate
      runAfter: [check]
      when:
        - {input: $(params.add), operator: in, values: ["true"]}
      params:
        - {name: image, value: $(params.image)}
        - {name: add, value: $(params.path)}
        - {name: exclude, value: $(params.exclude)}
        - {name: out, value: hcp-report/add}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
      workspaces:
        - {name: report, workspace: source}
        - {name: settings, workspace: settings}
    - name: change
      taskRef:
        name: hcp-reconciler-simulate
      runAfter: [check]
      when:
        - {input: $(params.change), operator: in, values: ["true"]}
      params:
        - {name: image, value: $(params.image)}
        - {name: change, value: $(params.path)}
        - {name: exclude, value: $(params.exclude)}
        - {name: out, value: hcp-report/change}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
      workspaces:
        - {name: report, workspace: source}
        - {name: settings, workspace: settings}
    - name: drain
      taskRef:
        name: hcp-reconciler-simulate
      runAfter: [check]
      when:
        - {input: $(params.drain), operator: notin, values: [""]}
      params:
        - {name: image, value: $(params.image)}
        - {name: drain, value: $(params.drain)}
        - {name: out, value: hcp-report/drain}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
      workspaces:
        - {name: report, workspace: source}
        - {name: settings, workspace: settings}
  results:
    - name: clusters
      value: $(tasks.check.results.clusters)
    - name: errors
      value: $(tasks.check.results.errors)
    - name: warnings
      value: $(tasks.check.results.warnings)
