# Why a pod does not serve. The first fault that any of its observations shows counts.
apiVersion: hcp-reconciler/v1
faults:
  - id: pod-node-lost
    sources: [state]
    reasons: [NodeLost]
    cause: its node is NotReady or gone
    summary: "Bring the node back: no kubelet is there to end the pod"
    advice:
      - Start the node. If it is gone for good, make sure that it is powered off, and delete its Node object.
    restartHelps: false
    upstream: kubernetes, pkg/controller/nodelifecycle
    examples: ["NodeLost:"]

  - id: pod-terminating
    sources: [state]
    reasons: [Terminating]
    cause: it does not end
    summary: "Find what holds the pod: it is already being deleted"
    advice: ["Look for a finalizer on the pod, and in the kubelet's log for a volume that will not unmount."]
    restartHelps: false
    upstream: kubernetes, pkg/kubelet/status
    examples: ["Terminating:"]

  - id: pod-unschedulable
    sources: [state]
    reasons: [Unschedulable]
    pattern: '\AUnschedulable: (?:0/\d+ nodes are available: )?(?P<why>.*?)\.?(?: preemption:|\n|$)'
    cause: ${why}
    summary: "Make room on the management cluster: a new pod would meet the same nodes"
    advice:
      - Add, uncordon or free a node that meets the pod's selector, tolerations and anti-affinity. A volume ties it to one zone or node.
    restartHelps: false
    upstream: kubernetes, pkg/scheduler/framework/types.go
    examples: ["Unschedulable: 0/3 nodes are available: 3 Insufficient cpu. preemption: 0/3 nodes"]

  - id: image-signature
    sources: [state]
    reasons: [SignatureValidationFailed]
    cause: the image ${image} fails its signature check
    summary: "Make the image available: a new pod would pull the same one"
    advice: ["Sign the image, or mirror its signatures with it, or correct the nodes' image policy."]
    restartHelps: false
    traits: [definite]
    upstream: kubernetes, staging/src/k8s.io/cri-api/pkg/errors
    examples: ["SignatureValidationFailed: image pull failed"]

  - id: image-name-invalid
    sources: [state]
    reasons: [InvalidImageName, ErrImageNeverPull]
    cause: the image ${image} cannot be pulled by that name
    summary: "Make the image available: a new pod would pull the same one"
    advice: ["Correct the image's name, or its pull policy."]
    restartHelps: false
    traits: [definite]
    upstream: kubernetes, pkg/kubelet/images/types.go
    examples: ["InvalidImageName: couldn't parse image name"]

  - id: image-missing
    sources: [state]
    reasons: &pulling [ImagePullBackOff, ErrImagePull, ImageInspectError, RegistryUnavailable]
    pattern: (?i)manifest unknown|name unknown|not found
    cause: the image ${image} cannot be pulled, since its registry does not have it
    summary: "Make the image available: a new pod would pull the same one"
    advice: ["Check the image's name, and that the registry or its mirror has it. The kubelet then retries by itself."]
    restartHelps: false
    traits: [definite]
    upstream: opencontainers/distribution-spec, the error codes
    examples: ["ErrImagePull: reading manifest 4.17 in r.example.com/ocp: manifest unknown"]

  - id: image-refused
    sources: [state]
    reasons: *pulling
    pattern: (?i)unauthorized|authentication required|denied
    cause: the image ${image} cannot be pulled, since its registry refuses the pull secret
    summary: "Make the image available: a new pod would pull the same one"
    advice: ["Add credentials for that registry to the cluster's pull secret, or use an image that it may read. The kubelet then retries by itself."]
    restartHelps: false
    traits: [registry]
    upstream: opencontainers/distribution-spec, the error codes
    examples: ["ErrImagePull: unauthorized: authentication required"]

  - id: image-pull
    sources: [state]
    reasons: *pulling
    cause: the image ${image} cannot be pulled
    summary: "Make the image available: a new pod would pull the same one"
    advice: ["Check the image's name, the registry or its mirror, and the cluster's pull secret. The kubelet then retries by itself."]
    restartHelps: false
    traits: [registry]
    upstream: kubernetes, pkg/kubelet/images/types.go
    examples: ["ImagePullBackOff: Back-off pulling image"]

  - id: pod-configuration-missing
    sources: [state]
    reasons: [CreateContainerConfigError]
    cause: a Secret or ConfigMap is missing
    summary: "Restore what the container refers to: a new pod would miss it too"
    advice: ["Create the Secret, ConfigMap or key that the kubelet names, or see in its operator's log why it has not."]
    restartHelps: false
    traits: [quoted]
    upstream: kubernetes, pkg/kubelet/kuberuntime/kuberuntime_container.go
    examples: ['CreateContainerConfigError: secret "tls" not found']

  - id: etcd-data-lost
    sources: [termination, log]
    pattern: has already been bootstrapped|Was the raft log corrupted, truncated, or lost
    cause: the member has lost its data, and cannot rejoin under its old identity
    summary: &by-hand "Repair the etcd member by hand: a restart can cost quorum or data"
    advice: &replace-member
      - "Only while the other members are Ready: delete this member's volume claim (PVC) and then its pod, so that it is added anew."
    restartHelps: false
    traits: [definite, needs-quorum, fatal]
    upstream: etcd, server/etcdserver/bootstrap.go, and raft's log.go
    examples: ["Error: member 8e9e has already been bootstrapped"]

  - id: etcd-data-damaged
    sources: [termination, log]
    pattern: "walpb: crc mismatch"
    cause: the member's data is damaged
    summary: *by-hand
    advice: *replace-member
    restartHelps: false
    traits: [definite, needs-quorum, fatal]
    upstream: etcd, server/storage/wal/walpb/record.go
    examples: ["Error: walpb: crc mismatch"]

  - id: etcd-database-full
    sources: [termination, log, condition, event]
    pattern: 'mvcc: database space exceeded|etcdserver: no space|"alarm":"NOSPACE"|exceeded backend quota'
    about: etcd
    cause: "etcd is full: its database has reached its quota, and refuses every write"
    summary: "Free space in etcd: a restart does not end its alarm"
    advice:
      - Find what fills it, such as Secrets or Events that a loop creates, and delete those once writes work again.
      - "In the etcd container, compact, run `etcdctl defrag` on one member at a time, and then `etcdctl alarm disarm`."
    restartHelps: false
    traits: [definite]
    upstream: etcd, api/v3rpc/rpctypes/error.go
    examples: ["Error: etcdserver: mvcc: database space exceeded"]

  - id: pod-disk-full
    sources: [termination, state, log]
    pattern: no space left on device
    cause: its volume is full
    summary: "Free space: a new pod would find no more"
    advice: ["Enlarge the volume, or free space on it or on the node's disk."]
    restartHelps: false
    traits: [fatal]
    upstream: Go, syscall.ENOSPC
    examples: ["Error: write /var/lib/data: no space left on device"]

  - id: pod-wrong-architecture
    sources: [termination, state, log]
    pattern: (?i)exec format error
    cause: its image is for another CPU architecture
    summary: "Use an image that the node can run: a new pod would get the same one"
    advice: ["Use a multi-architecture release, or select nodes of the release's architecture."]
    restartHelps: false
    traits: [definite, fatal]
    upstream: Go, syscall.ENOEXEC
    examples: ["Error: exec /usr/bin/etcd: exec format error"]

  - id: pod-command-missing
    sources: [termination, state, log]
    pattern: 'executable file (?:\S+ )?not found|exec:? \S+: (?:stat \S+ )?no such file or directory'
    cause: its image lacks the program that the pod starts
    summary: &match-image "Give it an image that fits its pod: a new pod would get the same one"
    advice: &match-release
      - Use a control plane operator that matches the release, and remove any image override from the HostedCluster.
    restartHelps: false
    traits: [definite, quoted, fatal]
    upstream: Go, os/exec's ErrNotFound
    examples: ['StartError: exec: "proxy": executable file not found in $PATH']

  - id: pod-unknown-flag
    sources: [termination, log]
    pattern: '(?P<flag>(?:unknown (?:shorthand )?flag|flag provided but not defined): \S+|unknown command "[^"]*")'
    cause: its program does not know an argument that it is given (${flag})
    summary: *match-image
    advice: *match-release
    restartHelps: false
    traits: [definite, fatal]
    upstream: spf13/pflag, spf13/cobra and Go's flag package
    examples: ["Error: error: unknown flag: --tls-min-version", "Error: flag provided but not defined: -v"]

  - id: pod-certificate-expired
    sources: [termination, log, condition, event]
    pattern: "x509: certificate has expired or is not yet valid"
    cause: a certificate has expired, or a clock is wrong
    summary: "Renew the certificate: a new pod would meet the same one"
    advice: ["Check the node's clock, and that the control plane operator renews its certificates."]
    restartHelps: false
    traits: [secondary]
    upstream: Go, crypto/x509/verify.go
    examples: ["Error: x509: certificate has expired or is not yet valid: current time"]

  - id: pod-port-in-use
    sources: [termination, log]
    components: [router-*, konnectivity-agent]
    pattern: cannot bind socket|ddress already in use
    cause: a port is in use on the node
    summary: "Free the port: a new pod would want it too"
    advice: ["Stop what listens on that port on the node, such as a load balancer of its own, or keep the pod off that node."]
    restartHelps: false
    traits: [fatal]
    upstream: HAProxy's src/protocol.c, and syscall.EADDRINUSE
    examples: ["Error: Starting frontend public: cannot bind socket [0.0.0.0:80]"]

  - id: pod-out-of-memory
    sources: [termination]
    reasons: [OOMKilled]
    cause: the container runs out of memory
    summary: "Give the container more memory: a new pod would get no more"
    advice:
      - Raise its limit if it has one, or relieve the node. A control plane pod's request is raised with the HostedCluster annotation resource-request-override.hypershift.openshift.io/WORKLOAD.CONTAINER.
    restartHelps: false
    upstream: containerd and CRI-O, the reason of an exit
    examples: ["OOMKilled:"]

  - id: pod-sandbox-failed
    sources: [event]
    reasons: [FailedCreatePodSandBox, NetworkNotReady, FailedCreatePodContainer]
    cause: the node cannot set up the pod's network
    summary: &supply "Supply the volume or network that the pod waits for: a new pod would wait too"
    advice: ["Check the network plugin's pods on that node."]
    restartHelps: false
    traits: [quoted]
    upstream: kubernetes, pkg/kubelet/events/event.go
    examples: ["FailedCreatePodSandBox: failed to create pod network sandbox"]

  - id: pod-mount-failed
    sources: [event]
    reasons: [FailedMount, FailedAttachVolume]
    cause: a Secret, ConfigMap or volume cannot be mounted
    summary: *supply
    advice: ["Create the Secret or ConfigMap in the pod's namespace, free the volume, or drop the setting that refers to it."]
    restartHelps: false
    traits: [quoted]
    upstream: kubernetes, pkg/kubelet/events/event.go
    examples: ['FailedMount: secret "tls" not found']

  - id: pod-virtual-machine
    sources: [state]
    reasons: [VirtualMachine]
    cause: it may be paused, migrating or failing to boot
    summary: "Look at the virtual machine: the pod is a worker, and a restart would power it off"
    advice:
      - "See its state with `kubectl get vm,vmi` in this namespace. `virtctl unpause vmi` resumes a paused one."
    restartHelps: false
    traits: [general]
    upstream: kubevirt, the pods of virt-launcher
    examples: ["VirtualMachine:"]

  - id: pod-not-started
    sources: [state]
    reasons: [NotStarted]
    cause: the container is never created
    summary: *supply
    advice: ["The pod's Events name the volume or the network that it waits for."]
    restartHelps: false
    traits: [general]
    upstream: kubernetes, pkg/kubelet/kubelet_pods.go
    examples: ["NotStarted:"]

  - id: pod-gate-closed
    sources: [state]
    reasons: [ReadinessGatesNotReady]
    cause: a readiness gate holds it out
    summary: "Ask what sets the pod's readiness gate: its containers are ready"
    advice: ["Its conditions name the gate. The controller that owns that condition has not set it."]
    restartHelps: false
    traits: [quoted]
    upstream: kubernetes, pkg/kubelet/status/generate.go
    examples: ["ReadinessGatesNotReady: example.com/registered"]

  - id: trust-anchor-rerun
    containers: [oas-trust-anchor-generator]
    reasons: [CrashLoopBackOff, Error]
    cause: oas-trust-anchor-generator fails when it runs again over its old files, as after a reboot
    summary: Replace the pod, which gives it an empty folder
    advice:
      - A release with the fix for OCPBUGS-61829 (openshift/hypershift pull 6990; 7145 for 4.19) ends this.
    restartHelps: true
    upstream: openshift/hypershift, pull 6990
    examples: ["CrashLoopBackOff:"]

  - id: pod-crashing
    reasons: [CrashLoopBackOff, Error]
    cause: the container keeps crashing
    advice: ["The log of its previous run says why it ended."]
    traits: [general]
    upstream: kubernetes, pkg/kubelet/container/sync_result.go
    examples: ["CrashLoopBackOff:"]

  - id: pod-not-ready
    cause: the readiness check fails
    advice: ["Its log says what it cannot reach."]
    traits: [general]
    upstream: kubernetes, pkg/kubelet/prober
    examples: ["NotReady:"]
