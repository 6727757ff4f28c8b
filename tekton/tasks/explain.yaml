apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-explain
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Logs one live cluster's causes, symptoms, log lines and timeline. Never writes to a cluster.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: cluster
      type: string
      description: NS/NAME, or NS/NAME@HUB to fail on any other hub.
    - name: since
      type: string
      default: ""
      description: Where the timeline begins, such as 24h.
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
      description: A Secret that may hold `state`, a PostgreSQL URL, whose writes the timeline shows.
  workspaces:
    - name: settings
      description: Holds the files that params name.
      optional: true
      readOnly: true
  results:
    - name: exit-code
      description: The command's exit code.
    - name: health
      description: The cluster's, out of down, degraded, unknown, progressing and healthy.
  steps:
    - name: explain
      image: $(params.image)
      command: [hcp-reconciler]
      args: [explain, --, $(params.cluster)]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: XDG_STATE_HOME
          value: /tmp
        - name: HCP_RECONCILER_SINCE
          value: $(params.since)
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
