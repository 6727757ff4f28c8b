#!/usr/bin/python
"""The fix module."""

from __future__ import annotations

DOCUMENTATION = r"""
module: fix
short_description: Correct the manifests of HyperShift hosted clusters in place
description:
  - Runs C(hcp-reconciler fix), which keeps comments and layout. It never talks to a cluster.
  - A cluster that already exists refuses a change to its services, so fix manifests before they are applied.
author: The hcp-reconciler project
extends_documentation_fragment:
  - hcpreconciler.fleet.options
options:
  paths:
    description: The manifests, or folders of them.
    type: list
    elements: path
    required: true
  report:
    description: The C(report.json) of a live plan, or its folder. Its proven patches are made, review remedies too.
    type: path
  clusters:
    description: Only these clusters, as C(NAMESPACE/NAME).
    type: list
    elements: str
  exclude:
    description: Globs of files to leave out.
    type: list
    elements: str
  allow:
    description: Also take the review remedies of these rules or families.
    type: list
    elements: str
attributes:
  check_mode:
    description: Writes nothing, so O(fail_on) also counts what would be fixed.
    support: full
  diff_mode:
    description: Shows each file's diff.
    support: full
"""

EXAMPLES = r"""
- name: Correct the manifests, and fail if an error remains
  hcpreconciler.fleet.fix:
    paths: [clusters/]
    fail_on: error

- name: Make the patches of a live plan in a checkout
  hcpreconciler.fleet.fix:
    report: hcp-report/report.json
    paths: [checkout/]
"""

RETURN = r"""
summary:
  description: The totals for the files as they now are. C(changes) counts files.
  returned: when the files were read, even if the task fails
  type: dict
files:
  description: The files that changed, or that would.
  returned: with RV(summary)
  type: list
  elements: str
fixed:
  description: The findings that were fixed, or that would be, each with the id of its C(cluster).
  returned: with RV(summary)
  type: list
  elements: dict
done:
  description: With O(report), the findings whose patches the files held already, in the same form.
  returned: with RV(summary)
  type: list
  elements: dict
findings:
  description: The findings that the files still hold, in the same form.
  returned: with RV(summary)
  type: list
  elements: dict
refused:
  description: The C(file) and C(reason) of each file that was left alone.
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
            "paths": {"type": "list", "elements": "path", "required": True},
            "report": {"type": "path"},
            "clusters": {"type": "list", "elements": "str"},
            "exclude": {"type": "list", "elements": "str"},
            "allow": {"type": "list", "elements": "str"},
        },
        supports_check_mode=True,
    )
    dry_run = ["--dry-run"] if module.check_mode else []
    report = [f"--report={module.params['report']}"] if module.params["report"] else []
    outcome, result = command.run(module, "fix", [*dry_run, *report, "--", *module.params["paths"]])
    result["changed"] = bool(outcome["files"]) and (module.check_mode or not outcome["dryRun"])
    result["files"] = [each["file"] for each in outcome["files"]]
    result["refused"] = outcome["refused"]
    for name, field in (("fixed", "fixed"), ("done", "done"), ("findings", "remaining")):
        result[name] = [{**each["finding"], "cluster": each["cluster"]} for each in outcome[field]]
    if module._diff:
        result["diff"] = [{"prepared": command.printable(each["diff"])} for each in outcome["files"]]
    for warning in outcome["warnings"]:
        module.warn(warning)
    command.finish(module, result)


if __name__ == "__main__":
    main()
