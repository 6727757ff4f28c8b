apiVersion: tekton.dev/v1
kind: Pipeline
metadata:
  name: hcp-reconciler-remediate
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Plans, and applies that plan when asked.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: apply
      type: string
      default: "false"
      description: '"true" carries out the remedies in the plan, but for those that need their own id. Narrow it with `rule`.'
    - name: delete-unready
      type: string
      default: "true"
      description: With `apply`, delete a stuck pod whose disruption budget refuses an eviction.
    - name: wait
      type: string
      default: ""
      description: With `apply`, then wait this long for every cluster to be back. Only the plan's remedies are carried out.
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
  workspaces:
    - name: report
      description: Takes report.json, the patches and any other formats.
    - name: settings
      description: Holds the files that params name.
      optional: true
  tasks:
    # One unreadable cluster must not hold back the cure of the others, so the last task judges.
    - name: plan
      taskRef:
        name: hcp-reconciler-plan
      params:
        - {name: image, value: $(params.image)}
        - {name: namespace, value: $(params.namespace)}
        - {name: selector, value: $(params.selector)}
        - {name: cluster, value: $(params.cluster)}
        - {name: rule, value: $(params.rule)}
        - {name: format, value: $(params.format)}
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
    - name: apply
      taskRef:
        name: hcp-reconciler-apply
      runAfter: [plan]
      when:
        - {input: $(params.apply), operator: in, values: ["true"]}
      params:
        - {name: image, value: $(params.image)}
        - {name: namespace, value: $(params.namespace)}
        - {name: selector, value: $(params.selector)}
        - {name: cluster, value: $(params.cluster)}
        - {name: rule, value: $(params.rule)}
        - {name: format, value: $(params.format)}
        - {name: fail-on, value: none}
        - {name: guests, value: $(params.guests)}
        - {name: logs, value: $(params.logs)}
        - {name: config, value: $(params.config)}
        - {name: faults, value: $(params.faults)}
        - {name: kubeconfig, value: $(params.kubeconfig)}
        - {name: context, value: $(params.context)}
        - {name: hub, value: $(params.hub)}
        - {name: secret, value: $(params.secret)}
        - {name: delete-unready, value: $(params.delete-unready)}
        - {name: unattended, value: "true"}
        - {name: wait, value: $(params.wait)}
        - {name: reviewed, value: [report.json]}
      workspaces:
        - {name: report, workspace: report}
        - {name: settings, workspace: settings}
    # It runs whether or not `apply` was skipped, so that the results are those of the last look.
    - name: judge
      taskRef:
        name: hcp-reconciler-merge
      runAfter: [apply]
      params:
        - {name: image, value: $(params.image)}
        - {name: fail-on, value: $(params.fail-on)}
        - {name: latest, value: "true"}
        - {name: reports, value: [".", applied]}
      workspaces:
        - {name: report, workspace: report}
  results:
    - name: clusters
      value: $(tasks.judge.results.clusters)
    - name: errors
      value: $(tasks.judge.results.errors)
    - name: warnings
      value: $(tasks.judge.results.warnings)
    - name: incomplete
      value: $(tasks.judge.results.incomplete)
    - name: health
      value: $(tasks.judge.results.health)
    - name: down
      value: $(tasks.judge.results.down)
    - name: degraded
      value: $(tasks.judge.results.degraded)
    - name: incidents
      value: $(tasks.judge.results.incidents)
    - name: changes
      value: $(tasks.apply.results.changes)
