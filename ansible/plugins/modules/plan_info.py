#!/usr/bin/python
"""The plan_info module."""

from __future__ import annotations

DOCUMENTATION = r"""
module: plan_info
short_description: Find the faults of HyperShift hosted clusters, live or in files
description:
  - Runs C(hcp-reconciler plan). It never writes to a cluster, and never reports a change.
author: The hcp-reconciler project
extends_documentation_fragment:
  - hcpreconciler.fleet.options
  - hcpreconciler.fleet.options.live
options:
  paths:
    description: Manifests, folders or archives to read in place of a live cluster.
    type: list
    elements: path
  exclude:
    description: Globs of files to leave out of O(paths).
    type: list
    elements: str
attributes:
  check_mode:
    description: Reads as usual, and writes nothing to O(out).
    support: full
  diff_mode:
    description: There is no change to show.
    support: N/A
"""

EXAMPLES = r"""
- name: Check the production clusters
  hcpreconciler.fleet.plan_info:
    label_selectors: [tier=production]
  register: fleet

- name: Fail on any error in the manifests
  hcpreconciler.fleet.plan_info:
    paths: [clusters/]
    fail_on: error
"""

RETURN = r"""
summary:
  description: The totals.
  returned: when there is a report, even if the task fails
  type: dict
  sample: {clusters: 4, errors: 2, warnings: 0, incomplete: 0, changes: 0}
health:
  description: By cluster id, C(down), C(degraded), C(unknown), C(progressing) or C(healthy). Namesakes get the worst.
  returned: with RV(summary)
  type: dict
  sample: {clusters/shop: down, clusters/blog: healthy}
incidents:
  description: Each cause that hits several clusters, as C(report.json) has it.
  returned: with RV(summary)
  type: list
  elements: dict
  sample: [{severity: error, object: {kind: Node, name: hub-1}, clusters: [clusters/shop, clusters/blog]}]
findings:
  description: Each finding as C(report.json) has it, with the id of its C(cluster).
  returned: with RV(summary)
  type: list
  elements: dict
  sample: [{cluster: clusters/shop, rule: recovery/pod-stuck, severity: error, remedy: {mode: auto}}]
unchecked:
  description: The C(cluster), C(rule) and C(reason) of each rule that lacked its input.
  returned: with RV(summary)
  type: list
  elements: dict
unread:
  description: The C(file), C(line) and C(reason) of each file that could not be used.
  returned: with RV(summary)
  type: list
  elements: dict
not_back:
  description: The C(cluster) and C(reason) of each that O(wait) has timed out on.
  returned: with RV(summary)
  type: list
  elements: dict
run:
  description: The run's id in C(hcp-reconciler history).
  returned: with RV(summary)
  type: int
rc:
  description: The command's exit code.
  returned: when the command ran
  type: int
"""

from ansible.module_utils.basic import AnsibleModule
from ansible_collections.hcpreconciler.fleet.plugins.module_utils import command


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            **command.COMMON,
            **command.LIVE,
            "paths": {"type": "list", "elements": "path"},
            "exclude": {"type": "list", "elements": "str"},
        },
        mutually_exclusive=[command.ONE_STATE],
        supports_check_mode=True,
    )
    sources = [f"--from={path}" for path in module.params["paths"] or []]
    command.finish(module, command.run_job(module, "plan", sources, []))


if __name__ == "__main__":
    main()
