"""The documentation of the options that several modules share."""


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  executable:
    description: The command to run. Options that are not given fall back on its C(HCP_RECONCILER_*) variables.
    type: path
    default: hcp-reconciler
  config:
    description: A file of settings, thresholds, waivers and checks.
    type: path
  faults:
    description: Files or folders of your own known faults.
    type: list
    elements: path
  rules:
    description: Only these rules or families.
    type: list
    elements: str
  fail_on:
    description:
      - What fails the task. Each level includes those before it. Unless configured, it is V(incomplete).
      - Bad input, an unreachable management cluster and a failed write always fail it.
    type: str
    choices: [none, incomplete, error, warning]
requirements:
  - hcp-reconciler
"""

    LIVE = r"""
options:
  kubeconfig:
    description: The kubeconfig file. Falls back on E(K8S_AUTH_KUBECONFIG), and then on what kubectl would use.
    type: path
  context:
    description: The kubeconfig context. Falls back on E(K8S_AUTH_CONTEXT).
    type: str
  hub:
    description: The management cluster's name in reports and alerts. By default it is the context's.
    type: str
  namespace:
    description: Only the HostedClusters in this namespace.
    type: str
  label_selectors:
    description: Only the HostedClusters that match all of these label selectors.
    type: list
    elements: str
  clusters:
    description: Only these clusters, as C(NAMESPACE/NAME).
    type: list
    elements: str
  guests:
    description: Which address of a guest to use. V(none) reads no guest and no Secret.
    type: str
    choices: [auto, external, internal, none]
  logs:
    description: V(none) reads no container's log, and saves none before a pod is removed.
    type: str
    choices: [auto, none]
  wait:
    description:
      - How long to wait for the management API, and then for every cluster that was ever available, such as V(30m).
      - A cluster is back when its control plane is Ready and its guest answers. The task fails if one is not.
      - M(hcpreconciler.fleet.apply) cures what becomes stuck meanwhile, and does not wait in check mode.
    type: str
  out:
    description:
      - A folder for C(report.json), the patches and the logs of removed pods.
      - Without it, and in check mode, none is kept.
    type: path
  formats:
    description: Further reports to write into O(out).
    type: list
    elements: str
    choices: [html, junit, sarif, markdown, prometheus]
  state_dir:
    description: The folder that holds the history and the journal.
    type: path
  database_url:
    description: A C(jdbc:postgresql:) URL, in place of O(state_dir).
    type: str
"""
