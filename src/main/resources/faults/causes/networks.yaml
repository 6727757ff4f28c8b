# DNS, the pod network and addresses, and the plain connection errors that count when nothing better
# matches.
apiVersion: hcp-reconciler/v1
faults:
  - id: dns-name-unknown
    sources: [log, termination]
    pattern: 'lookup (?P<name>[\w.-]+)(?: on \S+)?: no such host'
    cause: DNS does not know the name ${name}
    summary: Make the name resolve
    advice:
      - If ${name} is a Service, check that it exists and, if it is headless, that its pods run. Otherwise check the record, its zone's delegation, and which resolver the caller uses.
    traits: [secondary]
    upstream: Go's resolver message, as public reports quote it
    examples:
      - 'dial tcp: lookup api.demo.example.com on 192.0.2.10:53: no such host'

  - id: dns-server-failing
    sources: [log, termination]
    pattern: 'lookup (?P<name>[\w.-]+) on (?P<server>\S+): server misbehaving'
    cause: The DNS server ${server} fails when asked for ${name}
    summary: Repair the DNS server or its upstreams
    advice:
      - Read the log of the DNS server at ${server}. For cluster DNS, check the forwarders in dns.operator.openshift.io/default and the nodes' /etc/resolv.conf.
    traits: [secondary]
    upstream: Go's resolver message, as public reports quote it
    examples:
      - 'dial tcp: lookup sso.example.com on 192.0.2.10:53: server misbehaving'

  - id: dns-server-silent
    sources: [log, termination]
    pattern: 'lookup [\w.-]+ on (?P<server>\S+): (?:read|write|dial) (?:udp|tcp) \S+: (?:i/o timeout|(?:read|connect): (?:connection refused|no route to host|network is unreachable))'
    cause: The DNS server ${server} does not answer
    summary: Let the caller reach its DNS server
    advice:
      - Check that the DNS pods are Ready, and that no NetworkPolicy or firewall drops DNS traffic to ${server}. If only one node's pods fail, look at that node's network pods.
    traits: [secondary]
    upstream: Go's resolver message, as public reports quote it
    examples:
      - 'dial tcp: lookup etcd-client on 192.0.2.10:53: read udp 192.0.2.40:41022->192.0.2.10:53: i/o timeout'

  - id: dns-private-name-unknown
    pattern: 'lookup (?P<name>api\.[\w.-]+)\.hypershift\.local\.?(?: on \S+)?: no such host'
    cause: DNS does not know the cluster's private name ${name}.hypershift.local
    summary: Let the workers' DNS see the private zone
    advice:
      - Check that the cluster's hypershift.local private zone has the record and is linked to the workers' network. If DHCP names your own DNS servers, have them forward that zone to the cloud's resolver.
    upstream: Go's resolver message; the zone is in openshift/hypershift's AWS PrivateLink controller
    examples:
      - 'dial tcp: lookup api.demo.hypershift.local on 192.0.2.2:53: no such host'

  - id: coredns-upstream-silent
    pattern: 'plugin/errors: \d+ \S+ \w+: (?:read|dial) (?:udp|tcp) (?:\S+->)?(?P<server>\S+): (?:i/o timeout|(?:read|connect): [a-z ]+)'
    cause: CoreDNS gets no answer from its upstream DNS server ${server}
    summary: Let CoreDNS reach its upstream, or change the upstream
    advice:
      - Query ${server} from a node. Correct the firewall, the DNS servers that DHCP hands out, or the forwarders in dns.operator.openshift.io/default.
    traits: [secondary]
    upstream: CoreDNS's errors plugin, as public reports quote it
    examples:
      - '[ERROR] plugin/errors: 2 sso.example.com. A: read udp 192.0.2.40:43211->192.0.2.53:53: i/o timeout'

  - id: coredns-loop
    pattern: 'plugin/loop: Loop \(.{0,100}?\) detected for zone'
    cause: CoreDNS forwards DNS queries to itself, in a loop
    summary: Point CoreDNS at a real upstream
    advice:
      - Remove the loopback or cluster DNS address from the node's /etc/resolv.conf, or from the forwarders that CoreDNS is given.
    restartHelps: false
    upstream: coredns/coredns, the README of the loop plugin
    examples:
      - '[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone "."'

  - id: external-dns-changes-refused
    pattern: '[Ff]ailed to submit all changes for the following zones'
    cause: The DNS provider refuses external-dns's changes, so records are not published
    summary: Clear what the DNS provider objects to
    advice:
      - Read the provider's error just before this line in external-dns's log. One bad record can hold back a whole batch, with other clusters' records in it.
    traits: [secondary]
    upstream: kubernetes-sigs/external-dns, issues 731 and 1517
    examples:
      - 'level=error msg="Failed to submit all changes for the following zones: [/hostedzone/Z0EXAMPLE]"'

  - id: ovn-port-group-unknown
    pattern: 'Syntax error at \S+ expecting port group name'
    cause: OVN lost a NetworkPolicy's port group, so its allow rules are missing and traffic to Ready pods, such as routers, is dropped
    summary: Re-create the pods that the NetworkPolicy selects
    advice:
      - Check whether the line keeps coming, and whether it began with a rollout of the management cluster's API server. Once traffic is dropped, it does not come back by itself.
      - Delete the pods that get no traffic, one at a time, so that OVN programs their rules again. Where workers are cut off from a Ready control plane, these are its router pods.
    restarts: [router, private-router]
    runbook: https://github.com/openshift/hypershift/pull/8662
    upstream: openshift/hypershift, pull request 8662
    examples:
      - '2026-01-05T10:00:00.000Z|00210|lflow|WARN|error parsing match "outport == @a123 && ip4": Syntax error at `@a123'' expecting port group name.'

  - id: ovn-address-set-unknown
    pattern: 'Syntax error at \S+ expecting address set name'
    cause: An OVN rule names an address set that does not exist, so traffic that a NetworkPolicy allows may be dropped
    summary: Have OVN program the policy again
    advice:
      - Find the rule's owner with `ovn-nbctl list ACL` in this node's ovnkube-node pod. If the line keeps coming, restart that pod.
    traits: [secondary]
    upstream: kubeovn/kube-ovn, issue 7247
    examples:
      - 'lflow|WARN|error parsing match "ip4.src == $a456": Syntax error at `$a456'' expecting address set name.'

  - id: ovn-port-binding-timeout
    pattern: 'timed out waiting for OVS port binding'
    cause: OVN on the node does not bind the pod's port in time, so the pod gets no network
    summary: Look at ovn-controller on that node
    advice:
      - Read the ovn-controller log of the node's ovnkube-node pod, and check the node's CPU load. If every new pod there fails, cordon the node and restart its ovnkube-node pod.
    upstream: ovn-kubernetes's CNI server, as public reports quote it
    examples:
      - 'failed to configure pod interface: timed out waiting for OVS port binding (ovn-installed) for 0a:58:c0:00:02:39 [192.0.2.57/23]'

  - id: ovn-pod-not-annotated
    pattern: 'failed to get pod annotation: timed out waiting'
    cause: OVN-Kubernetes does not give the pod an address in time
    summary: Look at ovnkube-controller on that node
    advice:
      - Search the ovnkube-controller log of the node's ovnkube-node pod for the pod's name. Check that it reaches the API server, and that the network-node-identity webhook runs.
    traits: [secondary]
    upstream: ovn-kubernetes's CNI server, as public reports quote it
    examples:
      - 'failed to get pod annotation: timed out waiting for annotations: context deadline exceeded'

  - id: ovn-node-subnets-exhausted
    pattern: 'error allocating networks for node (?P<node>\S+): \d+ subnets expected only new \d+ subnets allocated'
    cause: The cluster network has no free subnet for the node ${node}
    summary: Keep the nodes within what the cluster network holds
    advice:
      - Each node takes one subnet of the size hostPrefix from spec.networking.clusterNetwork, which is immutable. Delete Node objects whose machines are gone, and keep the NodePools within the number that fits.
    restartHelps: false
    upstream: ovn-kubernetes/ovn-kubernetes, its node subnet allocator
    examples:
      - 'error allocating networks for node worker-9: 1 subnets expected only new 0 subnets allocated'

  - id: pod-addresses-exhausted
    pattern: 'subnet address pool exhausted|no IP addresses available in range set'
    cause: The node's pod subnet has no free IP address
    summary: Free addresses on that node
    advice:
      - Compare the number of pods on the node with the size of its subnet. Delete finished pods or move some away; if few run, addresses have leaked in the network plugin.
    upstream: ovn-kubernetes/ovn-kubernetes, its IP allocator; containernetworking/plugins, host-local
    examples:
      - 'failed to assign pod addresses for pod demo/web on switch: worker-1, err: subnet address pool exhausted'
      - 'failed to allocate for range 0: no IP addresses available in range set: 192.0.2.1-192.0.2.254'

  - id: ovn-subnets-overlap
    pattern: 'illegal network configuration: (?P<first>[a-zA-Z -]+ "[^"]+") overlaps (?P<second>[a-zA-Z -]+ "[^"]+")'
    cause: 'OVN-Kubernetes refuses its CIDRs: the ${first} overlaps the ${second}'
    summary: Move one of the two subnets
    advice:
      - Move OVN's internal join, transit or masquerade subnet in the network operator's ovnKubernetesConfig. A subnet that is set in the HostedCluster's spec.operatorConfiguration cannot be changed. If both are the cluster's own networks, create it again with CIDRs that do not overlap.
    restartHelps: false
    upstream: ovn-kubernetes/ovn-kubernetes, its configuration checks
    examples:
      - 'illegal network configuration: built-in join subnet "100.64.0.0/16" overlaps cluster subnet "100.64.0.0/14"'

  - id: ovn-mtu-too-small
    pattern: 'MTU \((?P<have>\d+)\).{0,80}? is too small for specified overlay MTU \((?P<need>\d+)\)'
    cause: The node's interface has the MTU ${have}, and OVN's overlay needs ${need}
    summary: Raise the interface's MTU
    advice:
      - Give the node's interface an MTU of at least ${need}. An MTU that is set in the HostedCluster's spec.operatorConfiguration cannot be changed. A KubeVirt worker takes its MTU from the network that its VM is attached to.
    restartHelps: false
    upstream: karmab/kcli, pull request 788
    examples:
      - 'failed to start default node network controller: interface MTU (1400) is too small for specified overlay MTU (1458)'

  - id: ovn-no-default-route
    pattern: 'failed to get default gateway interface'
    cause: OVN-Kubernetes finds no default route on the node
    summary: Give the node a default route
    advice:
      - Run `ip route` and `ip -6 route` on the node. It needs a default route for each IP family of the cluster, from DHCP or its static network configuration.
    upstream: ovn-kubernetes/ovn-kubernetes, its node gateway
    examples:
      - 'F0105 10:00:00.000000 4321 ovnkube.go:133] failed to get default gateway interface'

  - id: ovs-database-down
    pattern: 'db\.sock: database connection failed'
    cause: The node's Open vSwitch or OVN database does not answer on its socket
    summary: Bring the database back on that node
    advice:
      - Check `systemctl status ovsdb-server ovs-vswitchd` on the node, and the nbdb and sbdb containers of its ovnkube-node pod.
    traits: [secondary]
    upstream: Open vSwitch's tools, as public reports quote them
    examples:
      - 'ovs-vsctl: unix:/var/run/openvswitch/db.sock: database connection failed (No such file or directory)'

  - id: multus-default-network-missing
    pattern: 'still waiting for readinessindicatorfile'
    cause: Multus waits for the node's default network plugin, which is not ready
    summary: Repair the network plugin's pod on that node
    advice:
      - Look at the node's ovnkube-node pod, or that of your own CNI plugin. Multus goes on by itself once the plugin has written its configuration.
    traits: [secondary]
    upstream: k8snetworkplumbingwg/multus-cni
    examples:
      - 'have you checked that your default network is ready? still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn-kubernetes.conf'

  - id: multus-attachment-missing
    pattern: 'cannot find a network-attachment-definition \((?P<name>[^)]+)\) in namespace \((?P<namespace>[^)]+)\)'
    cause: The NetworkAttachmentDefinition ${namespace}/${name} does not exist
    summary: Create the network attachment, or correct its name
    advice:
      - Create ${name} in ${namespace}, or correct the reference. A KubeVirt NodePool names it as namespace/name in spec.platform.kubevirt.additionalNetworks.
    restartHelps: false
    upstream: k8snetworkplumbingwg/multus-cni's message, as public reports quote it
    examples:
      - 'getKubernetesDelegate: cannot find a network-attachment-definition (vlan20) in namespace (clusters-demo)'

  - id: whereabouts-range-exhausted
    pattern: 'Could not allocate IP in range'
    cause: The Whereabouts range of a secondary network has no free IP address
    summary: Widen the range, or free leaked addresses
    advice:
      - Compare the allocations in `oc get ippools.whereabouts.cni.cncf.io -A -o yaml` with the pods that exist. Widen the range in the NetworkAttachmentDefinition if all are in use.
    upstream: k8snetworkplumbingwg/whereabouts, its allocator
    examples:
      - 'error at storage engine: Could not allocate IP in range: ip: 192.0.2.1 / - 192.0.2.6'

  - id: metallb-pool-exhausted
    pattern: 'Failed to allocate IP for "(?P<service>[^"]+)": no available IPs'
    cause: MetalLB has no free IP address for the Service ${service}
    summary: Add addresses to a MetalLB pool
    advice:
      - Add addresses to an IPAddressPool, or delete unused LoadBalancer Services. Check that a pool of the right IP family has autoAssign on and may serve this namespace.
    restartHelps: false
    upstream: MetalLB's Event, as public reports quote it
    examples:
      - 'Failed to allocate IP for "clusters-demo/kube-apiserver": no available IPs'

  - id: metallb-address-refused
    pattern: 'Failed to allocate IP for "(?P<service>[^"]+)": (?:can''t change sharing key|unknown pool|requested loadBalancer IP)'
    cause: MetalLB cannot give the Service ${service} the address or pool that it asks for
    summary: Ask for a free address of a pool that exists
    advice:
      - Compare the MetalLB annotations and spec.loadBalancerIP of ${service} with the IPAddressPools, and with the addresses that other Services hold.
    restartHelps: false
    upstream: MetalLB's Event, as public reports quote it
    examples:
      - 'Failed to allocate IP for "clusters-demo/router": unknown pool "blue"'

  - id: kube-proxy-rules-not-applied
    pattern: 'Failed to execute iptables-restore'
    cause: The node's kube-proxy cannot write its iptables rules, so its Services go stale
    summary: Clear what iptables-restore objects to
    advice:
      - Read the rest of the line. Look for a missing kernel module, or for another program on the node that holds or rewrites the same tables.
    upstream: kubernetes/kubernetes, kube-proxy's iptables proxier
    examples:
      - 'E0105 10:00:00.000000 1 proxier.go:1570] "Failed to execute iptables-restore" err="exit status 2"'

  - id: conntrack-table-full
    pattern: 'nf_conntrack: table full, dropping'
    cause: The node's connection tracking (conntrack) table is full, so new connections are dropped
    summary: Find what opens the connections, or raise the limit
    advice:
      - Find the busiest source with `conntrack -L` on the node. If the load is meant, raise net.netfilter.nf_conntrack_max through the NodePool's tuningConfig.
    upstream: The Linux kernel's message, as public reports quote it
    examples:
      - '[ 8123.120000] nf_conntrack: nf_conntrack: table full, dropping packet'

  - id: connection-refused
    sources: [log, termination]
    pattern: 'dial tcp (?P<address>\S+:\d+): connect: connection refused'
    cause: Connections to ${address} are refused
    summary: Bring back what should listen at that address
    advice:
      - Find the Service, pod or load balancer that has the address ${address}, and check that it has a Ready backend on that port.
    traits: [secondary]
    upstream: openshift/hive, config/configmaps/install-log-regexes-configmap.yaml
    examples:
      - 'Get "https://192.0.2.1:443/api": dial tcp 192.0.2.1:443: connect: connection refused'

  - id: connection-timed-out
    sources: [log, termination]
    pattern: 'dial tcp (?P<address>\S+:\d+): (?:i/o timeout|connect: connection timed out)'
    cause: Connections to ${address} time out
    summary: Find what drops the traffic
    advice:
      - Check that ${address} is up. Then check the NetworkPolicies, security groups, firewalls and routes on the way, and whether the caller should use a proxy.
    traits: [secondary]
    upstream: openshift/hive, config/configmaps/install-log-regexes-configmap.yaml
    examples:
      - 'Get "https://192.0.2.1:443/api": dial tcp 192.0.2.1:443: i/o timeout'

  - id: connection-no-route
    sources: [log, termination]
    pattern: 'dial tcp (?P<address>\S+:\d+): connect: (?:no route to host|network is unreachable)'
    cause: There is no route to ${address}
    summary: Restore the route, or the host
    advice:
      - Check that a running pod or host still has the address ${address}, and that the caller's node has a route for that network and IP family.
    traits: [secondary]
    upstream: openshift/hive, config/configmaps/install-log-regexes-configmap.yaml
    examples:
      - 'dial tcp 192.0.2.31:8443: connect: no route to host'

  - id: tls-handshake-timed-out
    sources: [log, termination]
    pattern: '"https://(?P<address>[\w.:\[\]-]+)(?:/[^\s"]*)?": net/http: TLS handshake timeout'
    cause: The TLS handshake with ${address} times out
    summary: Check the server's load, and the MTU on the way
    advice:
      - Check whether the server, or a load balancer in front of ${address}, is overloaded or has no backend. If small packets pass and large ones do not, compare the MTU along the path.
    traits: [secondary]
    upstream: Go's net/http message, as public reports quote it
    examples:
      - 'Get "https://api.demo.example.com:6443/version": net/http: TLS handshake timeout'
