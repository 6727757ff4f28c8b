apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hcp-reconciler-simulate
  labels:
    app.kubernetes.io/name: hcp-reconciler
    app.kubernetes.io/version: 0.2.0
  annotations:
    tekton.dev/pipelines.minVersion: 0.59.0
spec:
  description: >-
    Says what a drain, an upgrade or a change of manifests would do to each cluster. Never writes to a cluster.
  params:
    - name: image
      type: string
      default: hcp-reconciler:0.2.0
      description: The image to run.
    - name: drain
      type: string
      default: ""
      description: Nodes to drain, separated by commas.
    - name: lose-node
      type: string
      default: ""
      description: Nodes to lose, separated by commas.
    - name: lose-zone
      type: string
      default: ""
      description: Zones to lose, separated by commas.
    - name: roll
      type: string
      default: ""
      description: A label selector of the nodes to drain in turn. For all of them, give kubernetes.io/hostname.
    - name: add
      type: string
      default: ""
      description: A file or folder of new clusters, in the report workspace.
    - name: change
      type: string
      default: ""
      description: A file or folder of new and changed clusters, in the report workspace.
    - name: exclude
      type: string
      default: ""
      description: A glob of files to leave out of add and change.
    - name: upgrade
      type: string
      default: ""
      description: A version or a release image to upgrade to.
    - name: selector
      type: string
      default: ""
      description: Only the HostedClusters with these labels.
    - name: cluster
      type: string
      default: ""
      description: Only these clusters, as NS/NAME, separated by commas.
    - name: out
      type: string
      default: .
      description: The folder for the report, in its workspace.
    - name: format
      type: string
      default: ""
      description: Any of html, junit, sarif, markdown and prometheus, separated by commas.
    - name: fail-on
      type: string
      default: error
      description: none, incomplete, error or warning. Any but none fails unless the verdict is safe.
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
  workspaces:
    - name: report
      description: Takes report.json and any other formats.
    - name: settings
      description: Holds the files that params name.
      optional: true
      readOnly: true
  results:
    - name: exit-code
      description: The command's exit code.
    - name: verdict
      description: safe, unsafe or unknown.
    - name: can-go
      description: The clusters whose upgrade can go, as NS/NAME, separated by commas.
    - name: clusters
      description: How many clusters were checked.
    - name: errors
      description: How many errors are predicted.
    - name: warnings
      description: How many warnings are predicted.
    - name: incomplete
      description: How many clusters and files could not be read.
  steps:
    - name: simulate
      image: $(params.image)
      workingDir: $(workspaces.report.path)
      command: [hcp-reconciler]
      args: [simulate]
      env:
        - name: JAVA_OPTS
          value: -Xmx256m
        - name: HCP_RECONCILER_RESULTS
          value: /tekton/results
        - name: HCP_RECONCILER_OUT
          value: ./$(params.out)
        - name: HCP_RECONCILER_DRAIN
          value: $(params.drain)
        - name: HCP_RECONCILER_LOSE_NODE
          value: $(params.lose-node)
        - name: HCP_RECONCILER_LOSE_ZONE
          value: $(params.lose-zone)
        - name: HCP_RECONCILER_ROLL
          value: $(params.roll)
        - name: HCP_RECONCILER_ADD
          value: $(params.add)
        - name: HCP_RECONCILER_CHANGE
          value: $(params.change)
        - name: HCP_RECONCILER_EXCLUDE
          value: $(params.exclude)
        - name: HCP_RECONCILER_UPGRADE
          value: $(params.upgrade)
        - name: HCP_RECONCILER_SELECTOR
          value: $(params.selector)
        - name: HCP_RECONCILER_CLUSTER
          value: $(params.cluster)
        - name: HCP_RECONCILER_FORMAT
          value: $(params.format)
        - name: HCP_RECONCILER_FAIL_ON
          value: $(params.fail-on)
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
