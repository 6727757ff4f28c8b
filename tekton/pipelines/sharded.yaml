apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: hcp-reconciler-sharded
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Checks the fleet in several pods at once, and merges their reports.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: namespace
      type: string
      default: ""
      description: Only the HostedClusters in this namespace.
    - name: selector
      type: string
      default: ""
      description: Only the HostedClusters with these labels.
    - name: cluster
      type: string
      default: ""
      description: Only these clusters, as NS/NAME, separated by commas.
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
      default: incomplete
      description: none, incomplete, error or warning.
    - name: guests
      type: string
      default: ""
      description: external, internal, or none to read no Secret.
    - name: logs
      type: string
      default: ""
      description: none reads and saves no container's log.
    - name: config
      type: string
      default: ""
      description: The path of a configuration file, such as /workspace/settings/config.yaml.
    - name: faults
      type: string
      default: ""
      description: The path of your own known faults, such as /workspace/settings/faults.yaml.
    - name: kubeconfig
      type: string
      default: ""
      description: The path of a kubeconfig. By default the ServiceAccount is used.
    - name: context
      type: string
      default: ""
      description: Contexts of that kubeconfig, separated by commas.
    - name: hub
      type: string
      default: ""
      description: The name of the management cluster, or one for each context.
    - name: secret
      type: string
      default: hcp-reconciler-tekton
      description: A Secret that may hold `state`, a PostgreSQL URL, `webhook` and `alertmanager`.
    - name: shards
      type: array
      default: [0/4, 1/4, 2/4, 3/4]
      description: Every part I/N of the fleet.
  workspaces:
    - name: report
      description: Takes report.json, the patches and any other formats.
    - name: settings
      description: Holds the files that params name.
      optional: true
  tasks:
    - name: plan
      taskRef:
        name: hcp-reconciler-plan
      matrix:
        params:
          - name: shard
            value: ["$(params.shards[*])"]
      params:
        - {name: image, value: $(params.image)}
        - {name: namespace, value: $(params.namespace)}
        - {name: selector, value: $(params.selector)}
        - {name: cluster, value: $(params.cluster)}
        - {name: rule, value: $(params.rule)}
        - {name: guests, value: $(params.guests)}
        - {name: logs, value: $(params.logs)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
        - {name: kubeconfig, value: $(params.kubeconfig)}
        - {name: context, value: $(params.context)}
        - {name: hub, value: $(params.hub)}
        - {name: secret, value: $(params.secret)}
        - {name: fail-on, value: none}
      workspaces:
        - {name: report, workspace: report}
        - {name: settings, workspace: settings}
    - name: merge
      taskRef:
        name: hcp-reconciler-merge
      runAfter: [plan]
      params:
        - {name: image, value: $(params.image)}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: reports, value: ["$(params.shards[*])"]}
      workspaces:
        - {name: report, workspace: report}
  results:
    - name: clusters
      value: $(tasks.merge.results.clusters)
    - name: errors
      value: $(tasks.merge.results.errors)
    - name: warnings
      value: $(tasks.merge.results.warnings)
    - name: incomplete
      value: $(tasks.merge.results.incomplete)
    - name: health
      value: $(tasks.merge.results.health)
    - name: down
      value: $(tasks.merge.results.down)
    - name: degraded
      value: $(tasks.merge.results.degraded)
    - name: incidents
      value: $(tasks.merge.results.incidents)
