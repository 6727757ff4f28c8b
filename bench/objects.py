"""Kubernetes objects of the weight that real ones have, as an API server would have stored them."""

import datetime
import hashlib
import uuid

HOSTNAME, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
WORKERS = {"kubernetes.io/os": "linux", "node-role.kubernetes.io/worker": ""}
ROUTER_LABEL = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"
LONG_AGO = (datetime.datetime.now(datetime.timezone.utc) - datetime.timedelta(days=2)).strftime("%Y-%m-%dT%H:%M:%SZ")
RELEASE = {"image": "registry.invalid/ocp-release:4.17.9-multi", "version": "4.17.9"}
MOUNTS = 12  # with two containers and an init container, this makes a pod of 20 kB


def stored(api_version, kind, namespace, name, labels=None, **rest):
    metadata = {"name": name, "uid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"{kind}/{namespace}/{name}")), "generation": 1,
                "creationTimestamp": LONG_AGO, "labels": labels or {}} | ({"namespace": namespace} if namespace else {})
    made = {"apiVersion": api_version, "kind": kind, "metadata": metadata} | rest
    metadata["managedFields"] = [
        {"manager": f"{part}-writer", "operation": "Update", "apiVersion": api_version, "time": LONG_AGO,
         "fieldsType": "FieldsV1", "fieldsV1": {f"f:{part}": field_set(rest[part])}}
        for part in ("spec", "status") if part in rest]
    return made


def field_set(value):
    """What managedFields says of a value: each field, and each item of a list that has keys."""
    if isinstance(value, dict):
        return {".": {}} | {f"f:{name}": field_set(each) for name, each in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        key = next((name for name in ("mountPath", "name", "type") if name in value[0]), None)
        if key and "ready" not in value[0]:
            return {f'k:{{"{key}":"{each[key]}"}}': field_set(each) for each in value}
    return {}


def conditions(true, false=""):
    return [{"type": kind, "status": status, "reason": "AsExpected", "message": "", "lastTransitionTime": LONG_AGO}
            for kinds, status in ((true, "True"), (false, "False")) for kind in kinds.split()]


def image(name):
    return "registry.invalid/ocp-release@sha256:" + hashlib.sha256(name.encode()).hexdigest()


def node(name, zone):
    size = {"cpu": "4000", "memory": "16Ti", "pods": "20000"}
    return stored("v1", "Node", "", name, WORKERS | {HOSTNAME: name, ZONE: zone}, spec={}, status={
        "capacity": size, "allocatable": size, "conditions": conditions("Ready", "MemoryPressure DiskPressure PIDPressure"),
        "images": [{"names": [image(f"{i}"), f"registry.invalid/image-{i}:latest"], "sizeBytes": 10 ** 8} for i in range(50)]})


def template(app, **more):
    def container(name):
        return {"name": name, "image": image(name), "command": [f"/usr/bin/{name}"],
                "args": [f"--file-{i}=/etc/kubernetes/secret-{i}/tls.crt" for i in range(MOUNTS)],
                "env": [{"name": f"SETTING_{i}", "value": f"/etc/kubernetes/secret-{i}"} for i in range(MOUNTS)],
                "volumeMounts": [{"name": f"secret-{i}", "mountPath": f"/etc/kubernetes/secret-{i}"} for i in range(MOUNTS)],
                "resources": {"requests": {"cpu": "10m", "memory": "50Mi"}}}
    return {"initContainers": [container("availability-prober")], "containers": [container(app), container("proxy")],
            "volumes": [{"name": f"secret-{i}", "secret": {"secretName": f"{app}-{i}"}} for i in range(MOUNTS)]} | more


def pod(namespace, name, labels, spec, node_name, owner, crashing):
    """Without a node, it is one that the scheduler has refused."""
    def statuses(part, state):
        return [{"name": each["name"], "image": each["image"], "imageID": each["image"], "ready": not crashing,
                 "containerID": "cri-o://" + each["image"][-64:], "restartCount": 9 if crashing else 0, "state": state,
                 "volumeMounts": each["volumeMounts"]} for each in spec[part]]
    running = {"waiting": {"reason": "CrashLoopBackOff"}} if crashing else {"running": {"startedAt": LONG_AGO}}
    status = {"phase": "Running", "startTime": LONG_AGO, "containerStatuses": statuses("containers", running),
              "initContainerStatuses": statuses("initContainers", {"terminated": {"exitCode": 0, "reason": "Completed"}}),
              "conditions": conditions("PodScheduled Initialized", "Ready ContainersReady") if crashing
              else conditions("PodScheduled Initialized Ready ContainersReady")}
    if not node_name:
        status = {"phase": "Pending", "conditions": [conditions("", "PodScheduled")[0] | {"reason": "Unschedulable"}]}
    made = stored("v1", "Pod", namespace, name, labels, spec=spec | {"nodeName": node_name}, status=status)
    made["metadata"]["ownerReferences"] = [
        {"apiVersion": "apps/v1", "kind": owner[0], "name": owner[1], "uid": made["metadata"]["uid"], "controller": True}]
    return made


def workload(namespace, name, labels, spec, nodes, crashing=False):
    """A Deployment, or etcd's StatefulSet, with a pod for each of these nodes."""
    ready = 0 if crashing else sum(map(bool, nodes))
    yield stored("apps/v1", "StatefulSet" if name == "etcd" else "Deployment", namespace, name, labels, spec={
        "replicas": len(nodes), "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}},
        status={"observedGeneration": 1, "replicas": len(nodes), "updatedReplicas": len(nodes), "readyReplicas": ready,
                "availableReplicas": ready})
    owner = ("StatefulSet", name) if name == "etcd" else ("ReplicaSet", f"{name}-5d8f7c")
    for i, node_name in enumerate(nodes):
        yield pod(namespace, f"{owner[1]}-{i}", labels | {"pod-template-hash": "5d8f7c"}, spec, node_name, owner, crashing)


def routers(name, nodes, pin=None):
    """An IngressController on the host network, with a router for each of these nodes."""
    selector = {HOSTNAME: pin} if pin else WORKERS
    yield stored("operator.openshift.io/v1", "IngressController", "openshift-ingress-operator", name, spec={
        "replicas": len(nodes), "domain": f"{name}.apps.example.com", "endpointPublishingStrategy": {"type": "HostNetwork"},
    } | ({"nodePlacement": {"nodeSelector": {"matchLabels": selector}}} if pin else {}))
    spec = template("router", hostNetwork=True, nodeSelector=selector, priority=2_000_000_000)
    spec["containers"][0]["ports"] = [{"containerPort": port, "hostPort": port} for port in (80, 443, 1936)]
    yield from workload("openshift-ingress", f"router-{name}", {ROUTER_LABEL: name}, spec, nodes)


def openshift(name, nodes, topology):
    """What any cluster has, but for its routers."""
    for i, node_name in enumerate(nodes):
        yield node(node_name, f"zone-{i % 3}")
    yield stored("config.openshift.io/v1", "Infrastructure", "", "cluster", status={
        "infrastructureName": name, "platformStatus": {"type": "None"}, "controlPlaneTopology": topology,
        "infrastructureTopology": "HighlyAvailable"})
    yield stored("config.openshift.io/v1", "Ingress", "", "cluster", status={"defaultPlacement": "Workers"})
    for i in range(30):
        yield stored("config.openshift.io/v1", "ClusterOperator", "", f"operator-{i}", status={
            "conditions": conditions("Available Upgradeable", "Degraded Progressing"),
            "versions": [{"name": "operator", "version": RELEASE["version"]}],
            "relatedObjects": [{"group": "apps", "resource": "deployments", "name": f"part-{n}"} for n in range(10)]})


def hosted_cluster(name, nodes, ignition="Route", crashing=None):
    """With 39 workloads and 75 pods on these three nodes, unless its Ignition keeps it from installing."""
    strategies = {"APIServer": "LoadBalancer", "OAuthServer": "Route", "Konnectivity": "Route", "Ignition": ignition}
    release, installed = {"image": RELEASE["image"]}, ignition == "Route"
    yield stored("hypershift.openshift.io/v1beta1", "HostedCluster", "clusters", name, spec={
        "release": release, "platform": {"type": "Agent"}, "pullSecret": {"name": "pull-secret"},
        "controllerAvailabilityPolicy": "HighlyAvailable", "infrastructureAvailabilityPolicy": "HighlyAvailable",
        "services": [{"service": each, "servicePublishingStrategy": {"type": how}} for each, how in strategies.items()]},
        status={"kubeconfig": {"name": f"{name}-admin-kubeconfig"},
                "version": {"desired": RELEASE, "history": [RELEASE | {"state": "Completed", "startedTime": LONG_AGO}]},
                "conditions": conditions("Available EtcdAvailable KubeAPIServerAvailable InfrastructureReady", "Degraded")}
        if installed else {})
    yield stored("hypershift.openshift.io/v1beta1", "NodePool", "clusters", name, spec={
        "clusterName": name, "replicas": 3, "release": release, "platform": {"type": "Agent"},
        "management": {"upgradeType": "InPlace"}},
        status={"replicas": 3, "conditions": conditions("Ready")} if installed else {})
    replicated = ["etcd", "kube-apiserver", "openshift-apiserver", *(f"server-{i}" for i in range(15))]
    for i, app in enumerate([*replicated, *(f"operator-{i}" for i in range(21))] if installed else []):
        yield from workload(f"clusters-{name}", app, {"app": app, "hypershift.openshift.io/control-plane-component": app},
                            template(app), nodes if app in replicated else [nodes[i % 3]], app == crashing)
