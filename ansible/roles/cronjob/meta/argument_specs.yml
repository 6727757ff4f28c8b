argument_specs:
  main:
    short_description: Install the hcp-reconciler CronJob
    description: Renders the project's kustomize base and applies it with kubectl, from the controller.
    options:
      cronjob_image:
        description: The image, in a registry that the cluster can pull from.
        type: str
        required: true
      cronjob_components:
        description: What to add to the audit. V(topology) needs V(recovery) too.
        type: list
        elements: str
        choices: [recovery, topology, no-secrets, sharded, fs-group, monitoring, hubs]
        default: []
      cronjob_namespace:
        description: The namespace to create and use. It is held to the restricted pod security profile.
        type: str
        default: hcp-reconciler
      cronjob_schedule:
        description: A cron schedule, in place of the shipped one.
        type: str
        default: ""
      cronjob_config:
        description: The sections of the configuration file, such as C(settings) and C(waivers).
        type: dict
        default: {}
      cronjob_kubeconfig:
        description: The kubeconfig file. Falls back on E(K8S_AUTH_KUBECONFIG), and then on kubectl's own default.
        type: path
      cronjob_context:
        description: The kubeconfig context. Falls back on E(K8S_AUTH_CONTEXT).
        type: str
      cronjob_kubectl:
        description: The kubectl or oc to run.
        type: str
        default: kubectl
