#!/usr/bin/python
"""The upgrade module."""

from __future__ import annotations

DOCUMENTATION = r"""
module: upgrade
short_description: Upgrade one wave of the clusters that can go
description:
  - Runs C(hcp-reconciler simulate --upgrade), and takes the first clusters whose verdict is V(go).
  - It changes their C(spec.release.image) with kubectl, and waits until each has completed the release.
    Then it does the same for their NodePools.
  - It stops at the first object that does not get there, and takes nothing back.
  - It leaves an object alone if its release is no longer what it was before the simulation.
author: The hcp-reconciler project
options:
  release:
    description:
      - A version such as V(4.18.3), or a release image with the version in its tag.
      - A version takes the place of the one in each object's own tag.
    type: str
    required: true
  wave_size:
    description: The most clusters to upgrade.
    type: int
    default: 1
  ignore_gitops:
    description: Also change a cluster that Argo CD, Flux, ACM, Hive or ARO HCP owns, and may change back.
    type: bool
    default: false
  control_plane_seconds:
    description: How long to wait for the wave's control planes.
    type: int
    default: 3600
  pool_seconds:
    description: How long to wait for the wave's NodePools.
    type: int
    default: 7200
  kubeconfig:
    description: The kubeconfig file. Falls back on E(K8S_AUTH_KUBECONFIG), and then on what kubectl would use.
    type: path
  context:
    description: One kubeconfig context. Falls back on E(K8S_AUTH_CONTEXT).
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
  config:
    description: A file of settings, thresholds, waivers and checks.
    type: path
  out:
    description: A folder for the simulation's C(report.json). Without it, and in check mode, none is kept.
    type: path
  executable:
    description: The command that simulates.
    type: path
    default: hcp-reconciler
  kubectl:
    description: The kubectl or oc that changes the clusters.
    type: path
    default: kubectl
requirements:
  - hcp-reconciler
  - kubectl
attributes:
  check_mode:
    description: Simulates and names the wave. It changes nothing, and does not wait.
    support: full
  diff_mode:
    description: Shows each object's image before and after.
    support: full
"""

EXAMPLES = r"""
- name: Upgrade five of the test clusters
  hcpreconciler.fleet.upgrade:
    release: 4.18.3
    label_selectors: [stage=test]
    wave_size: 5
"""

RETURN = r"""
wave:
  description: The clusters of this wave.
  returned: once the simulation has run, even if the task fails
  type: list
  elements: str
  sample: [clusters/shop]
later:
  description: The clusters that can go too, but did not fit in the wave.
  returned: with RV(wave)
  type: list
  elements: str
held:
  description: Why each cluster that cannot go is left, by its id.
  returned: with RV(wave)
  type: dict
patched:
  description: The objects whose release was changed.
  returned: with RV(wave)
  type: list
  elements: str
  sample: [HostedCluster clusters/shop, NodePool clusters/shop]
simulation:
  description: The C(verdict) and the C(upgrades), as C(report.json) has them.
  returned: with RV(wave)
  type: dict
"""

import json
import os
import time

from ansible.module_utils.basic import AnsibleModule
from ansible_collections.hcpreconciler.fleet.plugins.module_utils import command, wave

POLL_SECONDS = 10


class Stop(Exception):
    """Why the wave cannot go on."""


def kubectl(module: AnsibleModule, *arguments: str) -> wave.Json:
    program = module.params["kubectl"]
    login = [f"--{name}={module.params[name]}" for name in ("kubeconfig", "context") if module.params[name]]
    rc, stdout, stderr = module.run_command(
        [program if os.sep in program else module.get_bin_path(program, required=True), *arguments, *login, "--output=json", "--request-timeout=60s"],
        expand_user_and_vars=False,
    )
    if rc != 0:
        raise Stop(command.printable(stderr.strip()))
    return json.loads(stdout)


def address(move: wave.Move) -> list[str]:
    metadata = move.before["metadata"]
    return [f"{move.before['kind'].lower()}s.hypershift.openshift.io/{metadata['name']}", f"--namespace={metadata['namespace']}"]


def simulate(module: AnsibleModule) -> tuple[wave.Wave, wave.Json]:
    params = module.params
    # Read first, so that each patch's test fails for a release that has changed since the simulation began.
    scope = f"--namespace={params['namespace']}" if params["namespace"] else "--all-namespaces"
    fleet = kubectl(module, "get", "hostedclusters.hypershift.openshift.io,nodepools.hypershift.openshift.io", scope, "--show-managed-fields")
    arguments = [f"--upgrade={params['release']}", f"--out={command.out_folder(module)}", "--fail-on=none"]
    report = command.run(module, "simulate", arguments)[0]
    return wave.choose(report, fleet["items"], params["release"], params["wave_size"], params["ignore_gitops"]), report["simulation"]


def roll_out(module: AnsibleModule, moves: list[tuple[wave.Member, wave.Move]], seconds: int, result: command.Result) -> None:
    for move in [pair[1] for pair in moves if pair[1].changes()]:
        what = wave.display(move.before)
        if not module.check_mode:
            try:
                kubectl(module, "patch", *address(move), "--type=json", f"--patch={json.dumps(move.patch())}")
            except Stop as refusal:
                raise Stop(f"the patch of {what} failed, as it does if its release has changed since the simulation: {refusal}") from None
        result["changed"] = True
        result["patched"].append(what)
        result["diff"].append({"before": f"{what}: {wave.image_of(move.before)}\n", "after": f"{what}: {move.image}\n"})
    deadline = time.monotonic() + seconds
    for member, move in [] if module.check_mode else moves:
        while lack := lack_now(module, member, move):
            if time.monotonic() >= deadline:
                raise Stop(f"{wave.display(move.before)} did not get to {move.version} within {seconds} s: {command.printable(lack)}")
            time.sleep(max(0, min(POLL_SECONDS, seconds / 60, deadline - time.monotonic())))


def lack_now(module: AnsibleModule, member: wave.Member, move: wave.Move) -> str:
    try:
        return member.lack(move, kubectl(module, "get", *address(move)))
    except Stop as failure:
        return f"it could not be read: {failure}"


def upgrade(module: AnsibleModule, result: command.Result) -> None:
    chosen, result["simulation"] = simulate(module)
    members = [] if chosen.unfinished else chosen.members
    result.update(wave=[wave.name(each.cluster.before) for each in members], later=chosen.later, held=chosen.held, patched=[], diff=[])
    if chosen.unfinished:
        raise Stop(f"an earlier upgrade has not finished: {', '.join(chosen.unfinished)}; wait for it, or leave it out")
    if chosen.held and not members:
        raise Stop(f"no cluster that is left can go: {', '.join(chosen.held)}")
    roll_out(module, [(each, each.cluster) for each in members], module.params["control_plane_seconds"], result)
    roll_out(module, [(each, pool) for each in members for pool in each.pools], module.params["pool_seconds"], result)


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            **{name: command.COMMON[name] for name in ("executable", "config")},
            **{name: command.LIVE[name] for name in ("kubeconfig", "context", "namespace", "label_selectors", "clusters", "out")},
            "release": {"type": "str", "required": True},
            "wave_size": {"type": "int", "default": 1},
            "ignore_gitops": {"type": "bool", "default": False},
            "control_plane_seconds": {"type": "int", "default": 3600},
            "pool_seconds": {"type": "int", "default": 7200},
            "kubectl": {"type": "path", "default": "kubectl"},
        },
        supports_check_mode=True,
    )
    params = module.params
    if not wave.VERSION.fullmatch(params["release"]) and "/" not in params["release"]:
        module.fail_json(msg="release must be a whole version, such as 4.18.3, or a release image")
    if params["wave_size"] < 1:
        module.fail_json(msg="wave_size must be at least 1")
    for name in ("clusters", "label_selectors", "context", "kubeconfig"):
        if params[name] in ([], [""], ""):
            module.fail_json(msg=f"{name} is empty; give a value, or leave it out")
    result = {"changed": False}
    try:
        upgrade(module, result)
    except Stop as why:
        module.fail_json(msg=str(why), **result)
    module.exit_json(**result)


if __name__ == "__main__":
    main()
