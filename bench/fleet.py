"""Starts real API servers on loopback, and fills them with a fleet. No controller runs, so it stays as it is built."""

import base64
import itertools
import json
import os
import socket
import subprocess
import time
import urllib.request

import objects
from servers import Connection

# Where an API server keeps a kind in etcd, if that is not its plural alone.
KEYS = {"Node": "minions"}
CUSTOM = {"HostedCluster": ("hypershift.openshift.io/v1beta1", "hostedclusters", "Namespaced"),
          "NodePool": ("hypershift.openshift.io/v1beta1", "nodepools", "Namespaced"),
          "IngressController": ("operator.openshift.io/v1", "ingresscontrollers", "Namespaced"),
          "Infrastructure": ("config.openshift.io/v1", "infrastructures", "Cluster"),
          "Ingress": ("config.openshift.io/v1", "ingresses", "Cluster"),
          "ClusterOperator": ("config.openshift.io/v1", "clusteroperators", "Cluster")}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def encoded(data):
    return base64.b64encode(data if isinstance(data, bytes) else data.encode()).decode()


def wait_until(what, holds):
    for _ in range(3000):
        try:
            if holds():
                return
        except OSError:
            pass
        time.sleep(0.2)
    raise TimeoutError(f"waited in vain until {what}")


class Fleet:
    """A context manager, which stops the servers at its end."""

    def __init__(self, folder):
        self.folder, self.children, self.ports, self.guests = folder, [], {}, {}
        self.etcd = f"http://127.0.0.1:{free_port()}"

    def __enter__(self):
        self.openssl("genrsa", "-traditional", "-out", "leaf.key", "2048")
        self.openssl("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "ca.key", "-out", "ca.crt", "-subj", "/CN=ca")
        self.certificate("server", "subjectAltName=IP:127.0.0.1")
        self.certificate("bench", "extendedKeyUsage=clientAuth")
        self.start("etcd", "etcd", "--data-dir=etcd", "--unsafe-no-fsync", f"--quota-backend-bytes={2 ** 35}",
                   f"--listen-client-urls={self.etcd}", f"--advertise-client-urls={self.etcd}",
                   f"--listen-peer-urls=http://127.0.0.1:{free_port()}")
        return self

    def __exit__(self, *failure):
        for child in self.children:
            child.kill()
            child.wait()

    def serve(self, name, objects):
        """One API server. Its objects go straight into etcd, which is far quicker than creating them."""
        wait_until("etcd answers", lambda: DIRECT.open(self.etcd + "/health"))
        kinds = self.put(name, objects)
        self.ports[name] = free_port()
        self.start(name, "kube-apiserver", f"--etcd-servers={self.etcd}", f"--etcd-prefix=/{name}",
                   "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={self.ports[name]}",
                   "--endpoint-reconciler-type=none", "--service-cluster-ip-range=172.30.0.0/16", "--authorization-mode=RBAC",
                   "--tls-cert-file=server.crt", "--tls-private-key-file=leaf.key", "--client-ca-file=ca.crt",
                   "--service-account-issuer=https://bench.invalid", "--service-account-key-file=leaf.key",
                   "--service-account-signing-key-file=leaf.key")
        (self.folder / "bench.pem").write_bytes(self.read("bench.crt") + self.read("leaf.key"))
        login = {"server": f"https://127.0.0.1:{self.ports[name]}", "ca": self.read("ca.crt").decode(), "token": None,
                 "pem": self.folder / "bench.pem"}
        wait_until(f"{name} is ready", lambda: Connection(login).get("/readyz")[0] == 200)
        kubeconfig = self.folder / f"{name}.kubeconfig"
        kubeconfig.write_text(self.kubeconfig("bench", self.ports[name]))
        custom = [kind for kind in CUSTOM if kind in kinds]
        subprocess.run(["kubectl", "--kubeconfig", kubeconfig, "create", "--validate=false", "-f", "-"], check=True, text=True,
                       input="".join(json.dumps(definition(kind)) for kind in custom), stdout=subprocess.DEVNULL)
        for path in ["/api/v1/pods", *("/apis/%s/%s" % CUSTOM[kind][:2] for kind in custom)]:
            # The cache ignores a limit, and this process's peak memory would pass for that of its children.
            cached = path + "?resourceVersion=0&fieldSelector=metadata.name=none"
            wait_until(f"{name} serves {path}", lambda: Connection(login).get(cached)[0] == 200)
        return kubeconfig

    def admit(self, guests):
        """Gives each of these clusters a Secret, with a certificate of its own, for the server of that name."""
        self.guests = guests
        for name in guests:
            self.certificate(name, "extendedKeyUsage=clientAuth")
        self.route(self.ports)

    def route(self, ports):
        self.put("management", (
            objects.stored("v1", "Secret", "clusters", f"{name}-admin-kubeconfig",
                           data={"kubeconfig": encoded(self.kubeconfig(name, ports[server]))})
            for name, server in self.guests.items()))

    def put(self, prefix, contents):
        kinds, contents = set(), iter(contents)
        while batch := list(itertools.islice(contents, 40)):
            kinds.update(each["kind"] for each in batch)
            puts = [{"request_put": {"key": encoded(key(prefix, each)), "value": encoded(json.dumps(each, separators=",:"))}}
                    for each in batch]
            DIRECT.open(self.etcd + "/v3/kv/txn", json.dumps({"success": puts}).encode()).close()
        return kinds

    def kubeconfig(self, user, port):
        return json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "bench",
            "contexts": [{"name": "bench", "context": {"cluster": "bench", "user": "bench"}}],
            "clusters": [{"name": "bench", "cluster": {
                "server": f"https://127.0.0.1:{port}", "certificate-authority-data": encoded(self.read("ca.crt"))}}],
            "users": [{"name": "bench", "user": {
                "client-certificate-data": encoded(self.read(f"{user}.crt")), "client-key-data": encoded(self.read("leaf.key"))}}]})

    def certificate(self, name, extension):
        self.openssl("req", "-x509", "-key", "leaf.key", "-CA", "ca.crt", "-CAkey", "ca.key", "-out", f"{name}.crt",
                     "-subj", f"/O=system:masters/CN={name}", "-addext", "basicConstraints=CA:FALSE", "-addext", extension)

    def openssl(self, *arguments):
        lasting = ["-days", "365"] if arguments[0] == "req" else []
        subprocess.run(["openssl", *arguments, *lasting], cwd=self.folder, check=True, capture_output=True)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def start(self, name, *command):
        with open(self.folder / f"{name}.log", "w") as log:
            self.children.append(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))


def key(prefix, stored):
    kind, metadata = stored["kind"], stored["metadata"]
    place = f"{os.path.dirname(CUSTOM[kind][0])}/{CUSTOM[kind][1]}" if kind in CUSTOM else KEYS.get(kind, kind.lower() + "s")
    return "/".join(["", prefix, place, *filter(None, [metadata.get("namespace")]), metadata["name"]])


def definition(kind):
    api_version, plural, scope = CUSTOM[kind]
    group, version = api_version.split("/")
    return {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": f"{plural}.{group}"},
            "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [{
                "name": version, "served": True, "storage": True,
                "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}}]}}


def names(stem, count):
    return [f"{stem}-{i}" for i in range(count)]


def routers(name, nodes, pinned):
    """Two routers on the first two nodes, or both pinned to the first. One without a node is Pending."""
    placed = [*nodes[:1 if pinned else 2], "", ""][:2]
    return objects.routers(name, placed, nodes[0] if pinned else None)


def guest(workers=3, pinned=False, controllers=1):
    nodes = names("worker", workers)
    yield from objects.openshift("guest", nodes, "External")
    for i, name in enumerate(["default", *names("shard", controllers - 1)]):
        yield from routers(name, nodes[2 * i:], pinned)
    yield objects.stored("policy/v1", "PodDisruptionBudget", "openshift-ingress", "routers", spec={"maxUnavailable": 1, "selector": {}})


def applications(count, nodes):
    """Pods of no interest but for the room that they take, in Deployments of 100."""
    for name in names("team", count // 100):
        yield from objects.workload(name, "web", {"app": "web"}, objects.template("web"), (nodes * 100)[:100])


def management(clusters, pinned=False):
    """`clusters` has the arguments of each hosted cluster, by its name. Three nodes take ten of them."""
    nodes = names("host", 3 * (1 + len(clusters) // 10))
    yield from objects.openshift("management", nodes, "HighlyAvailable")
    yield from routers("default", nodes, pinned)
    yield from objects.workload("hypershift", "operator", {"app": "operator"}, objects.template("operator"), nodes[:2])
    yield objects.stored("v1", "ConfigMap", "hypershift", "supported-versions",
                         data={"supported-versions": json.dumps({"versions": ["4.18", "4.17"]})})
    for i, (name, arguments) in enumerate(clusters.items()):
        yield from objects.hosted_cluster(name, nodes[i // 10 * 3:][:3], **arguments)


def usual(fleet, size):
    """Of each 20 clusters, one has pinned routers, one a control plane that crashes, and one never installed."""
    faults = {2: {"crashing": "openshift-apiserver"}, 3: {"ignition": "LoadBalancer"}}
    clusters = {name: faults.get(i % 20, {}) for i, name in enumerate(names("cluster", size))}
    fleet.serve("healthy", guest())
    fleet.serve("pinned", guest(pinned=True))
    kubeconfig = fleet.serve("management", management(clusters))
    fleet.admit({name: "pinned" if i % 20 == 1 else "healthy" for i, name in enumerate(clusters)})
    return kubeconfig


def crowded(fleet):
    """A management cluster of 30,000 pods, a guest of 15,000 and eight of 5,000. Pinned routers have them all read."""
    guests = {"large": "large"} | dict.fromkeys(names("medium", 8), "medium")
    for name, count in {"large": 15_000, "medium": 5_000}.items():
        fleet.serve(name, itertools.chain(guest(pinned=True), applications(count, names("worker", 3))))
    hosts = management({name: {} for name in guests}, pinned=True)
    kubeconfig = fleet.serve("management", itertools.chain(hosts, applications(30_000, names("host", 3))))
    fleet.admit(guests)
    return kubeconfig
