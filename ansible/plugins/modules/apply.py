#!/usr/bin/python
"""The apply module."""

from __future__ import annotations

DOCUMENTATION = r"""
module: apply
short_description: Repair HyperShift hosted clusters, and check that it cured
description:
  - Runs C(hcp-reconciler apply), which carries out the automatic remedies and those that are allowed.
  - The task is changed if a write was made, even one that did not cure. It fails if a remedy did not cure.
author: The hcp-reconciler project
extends_documentation_fragment:
  - hcpreconciler.fleet.options
  - hcpreconciler.fleet.options.live
options:
  allow:
    description: Also carry out the review remedies of these rules or families.
    type: list
    elements: str
  delete_unready:
    description:
      - Delete a stuck pod that is not Ready, where a disruption budget refuses its eviction.
      - If it is left out, only a reviewed O(report) does that. With V(false), nothing does.
    type: bool
  report:
    description: A reviewed C(report.json). Its steps are carried out where the rules still propose them.
    type: path
  verify_timeout:
    description: How long to watch for a cure, such as V(10m).
    type: str
attributes:
  check_mode:
    description: Makes each write as a server-side dry run, and is changed if any would be made.
    support: full
  diff_mode:
    description: Shows each pod that is removed and each patched field.
    support: full
notes:
  - A run that is killed prints no report, and the task fails as unchanged. C(hcp-reconciler history) has its writes.
"""

EXAMPLES = r"""
- name: Bring stuck control planes back
  hcpreconciler.fleet.apply:
    rules: [recovery]
    delete_unready: true

- name: Unpin one cluster's routers
  hcpreconciler.fleet.apply:
    clusters: [clusters/shop]
    allow: [placement/router-pinned]
"""

RETURN = r"""
summary:
  description: The totals. C(changes) counts the writes.
  returned: when there is a report, even if the task fails
  type: dict
  sample: {clusters: 4, errors: 0, warnings: 0, incomplete: 0, changes: 1}
health:
  description: As in M(hcpreconciler.fleet.plan_info), from the run's last look at each cluster.
  returned: with RV(summary)
  type: dict
incidents:
  description: As in M(hcpreconciler.fleet.plan_info).
  returned: with RV(summary)
  type: list
  elements: dict
findings:
  description: As in M(hcpreconciler.fleet.plan_info). A remedy that was considered has C(outcome) and C(reason).
  returned: with RV(summary)
  type: list
  elements: dict
  sample: [{cluster: clusters/shop, rule: recovery/pod-stuck, remedy: {mode: auto, outcome: cured}}]
unchecked:
  description: The C(cluster), C(rule) and C(reason) of each rule that lacked its input.
  returned: with RV(summary)
  type: list
  elements: dict
not_back:
  description: The C(cluster) and C(reason) of each that O(wait) has timed out on.
  returned: with RV(summary)
  type: list
  elements: dict
run:
  description: The run's id, for C(hcp-reconciler undo).
  returned: with RV(summary)
  type: int
rc:
  description: The command's exit code.
  returned: when the command ran
  type: int
"""

import json
from collections.abc import Iterator

from ansible.module_utils.basic import AnsibleModule
from ansible_collections.hcpreconciler.fleet.plugins.module_utils import command

TRIED = ("cured", "not-cured", "rolled-back", "failed", "dry-run")
REMOVED = {"evict": "evicted", "delete": "deleted"}


def step_lines(step: command.Result) -> Iterator[str]:
    target = "{kind} {namespace}/{name}".format_map({"namespace": "", **step["object"]})
    if step["action"] in REMOVED:
        yield f"-{target} ({REMOVED[step['action']]})"
        return
    yield f" {target}"
    before = {op["path"]: op["value"] for op in step["patch"] if op["op"] == "test"}
    for op in step["patch"]:
        if op["op"] in ("remove", "replace"):
            yield f"-  {op['path']}" + (f": {json.dumps(before[op['path']])}" if op["path"] in before else "")
        if op["op"] in ("add", "replace"):
            yield f"+  {op['path']}: {json.dumps(op['value'])}"


def diff(finding: command.Result) -> command.Result:
    remedy = finding["remedy"]
    lines = [f"@@ {finding['cluster']}: {finding['rule']} ({remedy['outcome']})"]
    lines += [line for step in remedy["steps"] for line in step_lines(step)]
    return {"prepared": command.printable("\n".join(lines) + "\n")}


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            **command.COMMON,
            **command.LIVE,
            "allow": {"type": "list", "elements": "str"},
            "delete_unready": {"type": "bool"},
            "report": {"type": "path"},
            "verify_timeout": {"type": "str"},
        },
        mutually_exclusive=[command.ONE_STATE],
        supports_check_mode=True,
    )
    report = module.params["report"]
    result = command.run_job(module, "apply", ["--dry-run"] if module.check_mode else [], [report] if report else [])
    tried = [each for each in result["findings"] if each.get("remedy", {}).get("outcome") in TRIED]
    if module.check_mode:
        result["changed"] = any(each["remedy"]["outcome"] == "dry-run" for each in tried)
    else:
        result["changed"] = result["summary"]["changes"] > 0
    if module._diff:
        result["diff"] = [diff(each) for each in tried]
    command.finish(module, result)


if __name__ == "__main__":
    main()
