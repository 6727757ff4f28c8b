galaxy_info:
  author: The hcp-reconciler project
  description: Installs the hcp-reconciler CronJob.
  license: Apache-2.0
  min_ansible_version: "2.16"
dependencies: []
