apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-plan
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Checks live clusters, and writes the report and the patches. Never writes to a cluster.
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
    - name: shard
      type: string
      default: ""
      description: Only part I/N of the fleet, counting from 0. Its report goes in the folder I/N.
    - name: out
      type: string
      default: ""
      description: A folder of the report workspace for the report and the state, such as hcp-report/.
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
  steps:
    - name: plan
      image: $(params.image)
      workingDir: $(workspaces.report.path)
      command: [hcp-reconciler]
      args: [plan]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_OUT
          value: ./$(params.out)$(params.shard)
        - name: XDG_STATE_HOME
          value: $(workspaces.report.path)/$(params.out)$(params.shard)/state
        - name: HCP_RECONCILER_NAMESPACE
          value: $(params.namespace)
        - name: HCP_RECONCILER_SELECTOR
          value: $(params.selector)
        - name: HCP_RECONCILER_CLUSTER
          value: $(params.cluster)
        - name: HCP_RECONCILER_RULE
          value: $(params.rule)
        - name: HCP_RECONCILER_SHARD
          value: $(params.shard)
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
