#!/usr/bin/python
"""The simulate_info module."""

from __future__ import annotations

DOCUMENTATION = r"""
module: simulate_info
short_description: Say what a drain, an upgrade or a change of manifests would do
description:
  - Runs C(hcp-reconciler simulate). It never writes to a cluster, and never reports a change.
  - It takes the options of M(hcpreconciler.fleet.plan_info), but leaves the state alone.
  - It fails unless the verdict is V(safe). To decide for yourself from RV(simulation), set O(fail_on=none).
author: The hcp-reconciler project
extends_documentation_fragment:
  - hcpreconciler.fleet.options
  - hcpreconciler.fleet.options.live
options:
  drain:
    description: Nodes to cordon and empty.
    type: list
    elements: str
  lose_nodes:
    description: Nodes to lose without warning.
    type: list
    elements: str
  lose_zones:
    description: Zones to lose.
    type: list
    elements: str
  add:
    description: Manifests, folders or archives of new clusters. It cannot be combined with the three above.
    type: list
    elements: path
  change:
    description: Manifests, folders or archives to judge against the live fleet, whether their clusters are new or not.
    type: list
    elements: path
  roll:
    description: Drain every management node in turn, and find an order that works.
    type: bool
    default: false
  roll_selector:
    description: A label selector of the nodes for O(roll).
    type: str
  upgrade:
    description: A version such as V(4.18.3), or a release image, to judge each chosen cluster's upgrade to.
    type: str
  paths:
    description: Manifests, folders or archives to read in place of a live cluster.
    type: list
    elements: path
  exclude:
    description: Globs of files to leave out of O(paths), O(add) and O(change).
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
- name: Stop unless the node can be drained
  hcpreconciler.fleet.simulate_info:
    drain: [host-1]

- name: Only ask, and find the answer in outlook.simulation.verdict
  hcpreconciler.fleet.simulate_info:
    lose_zones: [us-east-1a]
    fail_on: none
  register: outlook
"""

RETURN = r"""
summary:
  description: The totals.
  returned: when there is a report, even if the task fails
  type: dict
  sample: {clusters: 4, errors: 2, warnings: 0, incomplete: 0, changes: 0}
simulation:
  description: The C(verdict), what to do C(first), and the outlook of the C(nodes), their C(order), the clusters C(added) or the C(upgrades), as C(report.json) has them.
  returned: with RV(summary)
  type: dict
  sample: {verdict: safe, first: [], nodes: [{name: host-1, drain: safe, takesDown: []}]}
findings:
  description: Each finding as C(report.json) has it, with the id of its C(cluster).
  returned: with RV(summary)
  type: list
  elements: dict
  sample: [{cluster: clusters/shop, rule: maintenance/outage, severity: error}]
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
            "drain": {"type": "list", "elements": "str"},
            "lose_nodes": {"type": "list", "elements": "str"},
            "lose_zones": {"type": "list", "elements": "str"},
            "add": {"type": "list", "elements": "path"},
            "change": {"type": "list", "elements": "path"},
            "roll": {"type": "bool", "default": False},
            "roll_selector": {"type": "str"},
            "upgrade": {"type": "str"},
            "paths": {"type": "list", "elements": "path"},
            "exclude": {"type": "list", "elements": "str"},
        },
        mutually_exclusive=[command.ONE_STATE],
        supports_check_mode=True,
    )
    sources = [f"--from={path}" for path in module.params["paths"] or []]
    sources += [f"--add={path}" for path in module.params["add"] or []]
    if module.params["roll"]:
        sources.append(f"--roll={module.params['roll_selector'] or ''}")
    elif module.params["roll_selector"]:
        module.fail_json(msg="roll_selector needs roll")
    command.finish(module, command.run_job(module, "simulate", sources, []))


if __name__ == "__main__":
    main()
