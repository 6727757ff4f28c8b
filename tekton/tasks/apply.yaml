apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-apply
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Carries out the automatic and the allowed remedies, or all those of a reviewed report, and
    checks that they cured. Its own report goes in the folder `applied`.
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
    - name: allow
      type: string
      default: ""
      description: Also carry out these review remedies, separated by commas.
    - name: delete-unready
      type: string
      default: "false"
      description: '"true" may delete a stuck pod whose disruption budget refuses an eviction. Otherwise not even a report does.'
    - name: unattended
      type: string
      default: "false"
      description: '"true" says that nobody has read the report, so a remedy that needs its own id needs it in `allow`.'
    - name: dry-run
      type: string
      default: "false"
      description: '"true" writes nothing.'
    - name: wait
      type: string
      default: ""
      description: Repeat for up to this long, such as 30m, until every cluster is back. Fails if one is not.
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
    - name: reviewed
      type: array
      default: []
      description: Empty, or the one report in the workspace to apply, such as report.json.
  workspaces:
    - name: report
      description: Takes report.json, the patches and any other formats.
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
    - name: changes
      description: How many writes were made.
  steps:
    - name: apply
      image: $(params.image)
      workingDir: $(workspaces.report.path)
      command: [hcp-reconciler]
      args: [apply, --, "$(params.reviewed[*])"]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_OUT
          value: applied
        - name: XDG_STATE_HOME
          value: $(workspaces.report.path)/state
        - name: HCP_RECONCILER_NAMESPACE
          value: $(params.namespace)
        - name: HCP_RECONCILER_SELECTOR
          value: $(params.selector)
        - name: HCP_RECONCILER_CLUSTER
          value: $(params.cluster)
        - name: HCP_RECONCILER_RULE
          value: $(params.rule)
        - name: HCP_RECONCILER_ALLOW
          value: $(params.allow)
        - name: HCP_RECONCILER_DELETE_UNREADY
          value: $(params.delete-unready)
        - name: HCP_RECONCILER_UNATTENDED
          value: $(params.unattended)
        - name: HCP_RECONCILER_DRY_RUN
          value: $(params.dry-run)
        - name: HCP_RECONCILER_WAIT
          value: $(params.wait)
        - name: HCP_RECONCILER_FORMAT
          value: $(params.format)
        - name: HCP_RECONCILER_FAIL_ON
          value: $(params.fail-on)
        - name: HCP_RECONCILER_GUESTS
          value: $(params.guests)
        - name: HCP_RECONCILER_LOGS
          value: $(params.logs)
        - name: HCP_RECONCILER_CONFIG
          value: $(params.config)
        - name: HCP_RECONCILER_FAULTS
          value: $(params.faults)
        - name: HCP_RECONCILER_KUBECONFIG
          value: $(params.kubeconfig)
        - name: HCP_RECONCILER_CONTEXT
          value: $(params.context)
        - name: HCP_RECONCILER_HUB
          value: $(params.hub)
        # Last, because Kubernetes expands the names of earlier variables in later values.
        - name: HCP_RECONCILER_STATE
          valueFrom:
            secretKeyRef:
              name: $(params.secret)
              key: state
              optional: true
        - name: HCP_RECONCILER_WEBHOOK
          valueFrom:
            secretKeyRef:
              name: $(params.secret)
              key: webhook
              optional: true
        - name: HCP_RECONCILER_ALERTMANAGER
          valueFrom:
            secretKeyRef:
              name: $(params.secret)
              key: alertmanager
              optional: true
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
