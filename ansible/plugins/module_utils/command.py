"""Runs hcp-reconciler, and turns what it prints into a module's result."""

from __future__ import annotations

import json
import os
from typing import Any

from ansible.module_utils.basic import AnsibleModule, env_fallback

Result = dict[str, Any]

COMMON = {
    "executable": {"type": "path", "default": "hcp-reconciler"},
    "config": {"type": "path"},
    "faults": {"type": "list", "elements": "path"},
    "rules": {"type": "list", "elements": "str"},
    "fail_on": {"type": "str", "choices": ["none", "incomplete", "error", "warning"]},
}

LIVE = {
    "kubeconfig": {"type": "path", "fallback": (env_fallback, ["K8S_AUTH_KUBECONFIG"])},
    "context": {"type": "str", "fallback": (env_fallback, ["K8S_AUTH_CONTEXT"])},
    "hub": {"type": "str"},
    "namespace": {"type": "str"},
    "label_selectors": {"type": "list", "elements": "str"},
    "clusters": {"type": "list", "elements": "str"},
    "guests": {"type": "str", "choices": ["auto", "external", "internal", "none"]},
    "logs": {"type": "str", "choices": ["auto", "none"]},
    "wait": {"type": "str"},
    "out": {"type": "path"},
    "formats": {"type": "list", "elements": "str", "choices": ["html", "junit", "sarif", "markdown", "prometheus"]},
    "state_dir": {"type": "path"},
    "database_url": {"type": "str", "no_log": True},
}

ONE_STATE = ("state_dir", "database_url")

_BADNESS = {"healthy": 0, "progressing": 1, "unknown": 2, "degraded": 3, "down": 4}

_FLAGS = {
    "allow": "--allow",
    "change": "--change",
    "clusters": "--cluster",
    "config": "--config",
    "context": "--context",
    "drain": "--drain",
    "exclude": "--exclude",
    "fail_on": "--fail-on",
    "faults": "--faults",
    "formats": "--format",
    "guests": "--guests",
    "hub": "--hub",
    "kubeconfig": "--kubeconfig",
    "logs": "--logs",
    "lose_nodes": "--lose-node",
    "lose_zones": "--lose-zone",
    "namespace": "--namespace",
    "rules": "--rule",
    "state_dir": "--state",
    "upgrade": "--upgrade",
    "verify_timeout": "--verify-timeout",
}


def run(module: AnsibleModule, command: str, arguments: list[str]) -> tuple[Result, Result]:
    """Returns the JSON document and the start of a result. Without a document, fails the task."""
    # To the command no filter means everything, the opposite of a template that came out empty.
    for name in ("add", "change", "clusters", "namespace", "paths", "report", "rules", "upgrade"):
        if module.params.get(name) in ([], ""):
            module.fail_json(msg=f"{name} is empty; give a value, or leave it out")
    executable = module.params["executable"]
    if os.sep not in executable:
        executable = module.get_bin_path(executable, required=True)
    # In the environment, where other users' `ps` cannot read its password.
    url = module.params.get("database_url")
    rc, stdout, stderr = module.run_command(
        [executable, command, "--output=json", *_flags(module.params), *arguments],
        environ_update={"HCP_RECONCILER_STATE": url} if url else None,
        expand_user_and_vars=False,
    )
    try:
        document = json.loads(stdout)
    except ValueError:
        module.fail_json(msg=stderr.strip() or f"{executable} exited with {rc} and no report", rc=rc)
    result = {"changed": False, "rc": rc, "summary": document["summary"], "unread": document["unread"]}
    return document, result


def out_folder(module: AnsibleModule) -> str:
    """One that is deleted with the task, unless the report is to be kept."""
    out = module.params["out"]
    return out if out and not module.check_mode else os.path.join(module.tmpdir, "report")


def run_job(module: AnsibleModule, command: str, arguments: list[str], operands: list[str]) -> Result:
    """Runs `plan`, `apply` or `simulate`, and lists the findings of all clusters together."""
    # A dry run cures nothing, so it would wait in vain.
    if module.params["wait"] and "--dry-run" not in arguments:
        arguments = [f"--wait={module.params['wait']}", *arguments]
    report, result = run(module, command, [f"--out={out_folder(module)}", *arguments, "--", *operands])
    result["run"] = report["run"]["id"]
    result["not_back"] = report.get("notBack", [])
    if "simulation" in report:
        result["simulation"] = report["simulation"]
    result["incidents"] = report["incidents"]
    health = [(cluster["id"], cluster["health"]) for cluster in report["clusters"]]
    # Of clusters with one id, the worst comes last and stays.
    result["health"] = dict(sorted(health, key=lambda each: _BADNESS.get(each[1], _BADNESS["unknown"])))
    for name in ("findings", "unchecked"):
        result[name] = [{**each, "cluster": cluster["id"]} for cluster in report["clusters"] for each in cluster[name]]
    return result


def finish(module: AnsibleModule, result: Result) -> None:
    """Ends the task as the command's exit code says. A failure keeps its return values."""
    totals = "errors: {errors}, warnings: {warnings}, unreadable: {incomplete}".format(**result["summary"])
    verdict = result.get("simulation", {}).get("verdict", "safe")
    if verdict != "safe":
        # Also when fail_on lets the task pass, so that "ok" is not read as "safe".
        end = module.fail_json if result["rc"] else module.exit_json
        end(msg=f"{_objection(result['simulation'])} ({totals})", **result)
    if result["rc"] == 0:
        module.exit_json(msg=totals, **result)
    why = {1: "findings remain", 3: "a cluster or file could not be read"}.get(result["rc"], "a write failed")
    if result["rc"] == 1 and result.get("not_back"):
        why = "not back: " + ", ".join(each["cluster"] for each in result["not_back"])
    if "simulation" in result:
        why = f"the verdict is safe, but {why}"
    module.fail_json(msg=f"{why} ({totals})", **result)


def _objection(simulation: Result) -> str:
    first = [f"first: {printable(step)}" for step in simulation["first"][:1]]
    return "; ".join([f"the verdict is {simulation['verdict']}", *first])


def printable(text: str) -> str:
    """Ansible prints a diff as it is, and a cluster's text must not steer the terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else " " for each in text)


def _flags(params: Result) -> list[str]:
    """One word for each value, so that no value can be taken for an option."""
    flags = []
    for name, flag in _FLAGS.items():
        value = params.get(name) or []
        flags += [f"{flag}={each}" for each in (value if isinstance(value, list) else [value])]
    if params.get("delete_unready") is not None:
        flags.append(f"--delete-unready={json.dumps(params['delete_unready'])}")
    if params.get("label_selectors"):
        flags.append("--selector=" + ",".join(params["label_selectors"]))
    return flags
