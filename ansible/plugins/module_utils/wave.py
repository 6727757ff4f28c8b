"""Chooses the clusters of one upgrade wave, and tells when they have got there. No I/O."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

VERSION = re.compile(r"\d+\.\d+\.\d+(?:-(?:ec|rc)\.\d+)?")
_TAGGED = re.compile(rf"([^@]+:){VERSION.pattern}((?:-[A-Za-z]\w*)?)")

_HANDS_OFF = "hcp-reconciler.io/hands-off"

# The marks by which `apply` too knows an owner. See objects/Owner.java.
_MARKS = (
    "argocd.argoproj.io/tracking-id",
    "argocd.argoproj.io/instance",
    "helm.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/name",
    "apps.open-cluster-management.io/hosting-subscription",
    "hive.openshift.io/machine-pool",
    "hive.openshift.io/managed",
)
_MANAGERS = (
    "argocd-controller",
    "argocd-application-controller",
    "kustomize-controller",
    "helm-controller",
    "config-policy-controller",
    "work-agent",
    "aro-hcp-kube-applier",
)


@dataclass
class Move:
    """An object as it was before the simulation, and the release that it is to have."""

    before: Json
    image: str
    version: str

    def changes(self) -> bool:
        return image_of(self.before) != self.image

    def patch(self) -> list[Json]:
        return [
            {"op": "test", "path": "/metadata/uid", "value": self.before["metadata"]["uid"]},
            {"op": "test", "path": "/spec/release/image", "value": image_of(self.before)},
            {"op": "replace", "path": "/spec/release/image", "value": self.image},
        ]


@dataclass
class Member:
    """One cluster of a wave."""

    cluster: Move
    pools: list[Move]

    def moves(self) -> list[Move]:
        return [self.cluster, *self.pools]

    def has_workers(self) -> bool:
        return any(_has_workers(pool.before) for pool in self.pools)

    def lack(self, move: Move, now: Json) -> str:
        """What the object still lacks, or nothing once it has got there."""
        if now["metadata"]["uid"] != move.before["metadata"]["uid"] or image_of(now) != move.image:
            return "somebody else has changed its release"
        if move is self.cluster:
            return _lack_of_cluster(move, now, self.has_workers())
        return _lack_of_pool(move, now)

    def is_under_way(self) -> bool:
        """Whether an earlier wave has asked for the release, and it has not come."""
        return any(not move.changes() and not _has_version(move, self.has_workers()) for move in self.moves())


@dataclass
class Wave:
    """What to do now, and why each other cluster is left."""

    members: list[Member]
    later: list[str]
    held: dict[str, str]
    unfinished: list[str]


def choose(report: Json, fleet: list[Json], release: str, size: int, ignore_gitops: bool) -> Wave:
    """`fleet` has the HostedClusters and NodePools that kubectl saw before the simulation."""
    simulated = {each.get("uid") for each in report["clusters"]}
    clusters = {name(each): each for each in fleet if each["kind"] == "HostedCluster" and each["metadata"]["uid"] in simulated}
    ready, wave = [], Wave([], [], {}, [])
    for outlook in sorted(report["simulation"]["upgrades"], key=lambda each: each["cluster"]):
        cluster = outlook["cluster"]
        if cluster not in clusters:
            wave.held[cluster] = "kubectl did not see the cluster that was simulated"
            continue
        member = _member(clusters[cluster], fleet, release, outlook["to"])
        owned = [move.before for move in member.moves() if move.changes() and is_owned(move.before)]
        spared = [move.before for move in member.moves() if is_hands_off(move.before)]
        if not member.cluster.image:
            wave.held[cluster] = "its image has no plain version for a tag; give the release as an image"
        elif not any(move.changes() for move in member.moves()) and not member.is_under_way():
            continue
        elif spared:
            wave.held[cluster] = f"{display(spared[0])} is opted out by the annotation {_HANDS_OFF}"
        elif outlook["verdict"] != "go":
            wave.held[cluster] = f"{outlook['verdict']}: {outlook.get('reason', '')}"
            wave.unfinished += [cluster] if member.is_under_way() else []
        elif owned and not ignore_gitops:
            wave.held[cluster] = f"a GitOps tool owns {display(owned[0])}; change it in its source"
        else:
            ready.append(member)
    # What an earlier wave began comes first.
    ready.sort(key=lambda each: each.cluster.changes())
    wave.members = ready[:size]
    wave.later = [name(each.cluster.before) for each in ready[size:]]
    return wave


def name(resource: Json) -> str:
    return "{namespace}/{name}".format(**resource["metadata"])


def display(resource: Json) -> str:
    return f"{resource['kind']} {name(resource)}"


def image_of(resource: Json) -> str:
    return resource["spec"]["release"]["image"]


def is_hands_off(resource: Json) -> bool:
    return resource["metadata"].get("annotations", {}).get(_HANDS_OFF, "false").lower() != "false"


def is_owned(resource: Json) -> bool:
    metadata = resource["metadata"]
    marks = {**metadata.get("labels", {}), **metadata.get("annotations", {})}
    return (
        any(mark in marks for mark in _MARKS)
        or ("app.kubernetes.io/instance" in marks and "app.kubernetes.io/managed-by" not in marks)
        or any(each["kind"] == "AppliedManifestWork" for each in metadata.get("ownerReferences", []))
        or any(each.get("manager", "").startswith(_MANAGERS) for each in metadata.get("managedFields", []))
    )


def _member(cluster: Json, fleet: list[Json], release: str, version: str) -> Member:
    image = _image_for(cluster, release)
    pools = [
        Move(each, _image_for(each, release) or image, version)
        for each in fleet
        if each["kind"] == "NodePool" and "{}/{}".format(each["metadata"]["namespace"], each["spec"]["clusterName"]) == name(cluster)
    ]
    return Member(Move(cluster, image, version), pools)


def _image_for(resource: Json, release: str) -> str:
    """A version keeps the object's registry and architecture. Empty if a digest hides them."""
    if not VERSION.fullmatch(release):
        return release
    tagged = _TAGGED.fullmatch(image_of(resource))
    return tagged[1] + release + tagged[2] if tagged else ""


def _has_workers(pool: Json) -> bool:
    return bool(pool["spec"].get("replicas") or pool["spec"].get("autoScaling"))


def _newest_release(cluster: Json, has_workers: bool) -> Json:
    """Without workers, the guest's operators never finish, so only the control plane's own history can."""
    status = cluster.get("status", {})
    field = "version" if has_workers or "controlPlaneVersion" not in status else "controlPlaneVersion"
    return (status.get(field, {}).get("history") or [{}])[0]


def _has_version(move: Move, has_workers: bool) -> bool:
    if move.before["kind"] == "NodePool":
        return move.before.get("status", {}).get("version") == move.version
    newest = _newest_release(move.before, has_workers)
    return (newest.get("version"), newest.get("state")) == (move.version, "Completed")


def _lack_of_cluster(move: Move, now: Json, has_workers: bool) -> str:
    newest = _newest_release(now, has_workers)
    # Another image of the same version has to make an entry of its own.
    is_old = move.changes() and newest == _newest_release(move.before, has_workers)
    if is_old or (newest.get("version"), newest.get("state")) != (move.version, "Completed"):
        return f"its newest release is {newest.get('version', 'not known')}, {newest.get('state', 'with no state')}"
    return "" if _condition(now, "Available") == "True" else "it is not Available"


def _lack_of_pool(move: Move, now: Json) -> str:
    status = now.get("status", {})
    if status.get("version") != move.version:
        return f"it is at {status.get('version', 'no version')}"
    if "True" in (_condition(now, "UpdatingVersion"), _condition(now, "UpdatingConfig")):
        return "its nodes are still being updated"
    return "" if _condition(now, "Ready") == "True" or not _has_workers(now) else "it is not Ready"


def _condition(resource: Json, kind: str) -> str:
    conditions = resource.get("status", {}).get("conditions", [])
    return next((each["status"] for each in conditions if each["type"] == kind), "")
