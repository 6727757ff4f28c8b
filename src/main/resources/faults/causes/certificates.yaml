# Why a TLS connection fails, or a certificate cannot be loaded.
apiVersion: hcp-reconciler/v1
faults:
  - id: aggregated-api-certificate-expired
    pattern: 'error trying to reach service: .{0,80}x509: certificate has expired or is not yet valid: current time \S+ is after|failing or missing response from .{0,400}x509: certificate has expired or is not yet valid: current time \S+ is after'
    cause: An aggregated API server serves an expired certificate, often a stale one that was already renewed
    summary: Restart the control plane, so that it loads the renewed certificates
    advice:
      - Check the dates in the serving Secrets of openshift-apiserver, openshift-oauth-apiserver and packageserver. If they were renewed, set the annotation hypershift.openshift.io/restart-date on the HostedCluster to a new value.
      - If the APIService belongs to an add-on in the guest, renew that add-on's certificate instead.
    restarts: [openshift-apiserver, openshift-oauth-apiserver, packageserver]
    upstream: openshift/hypershift, pull 8245; kubernetes/kubernetes, kube-apiserver v1.34.3
    examples:
      - 'loading OpenAPI spec for "v1.route.openshift.io" failed with: ResponseCode: 503, Body: error trying to reach service: tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-02T10:00:00Z is after 2026-03-01T09:00:00Z'

  - id: aggregator-client-certificate-expired
    components: [openshift-apiserver, openshift-oauth-apiserver, packageserver]
    pattern: 'Unable to authenticate the request.{0,200}x509: certificate has expired or is not yet valid: current time \S+ is after'
    cause: The API server presents an expired client certificate to the aggregated API servers
    summary: Restart the control plane, so that it loads the renewed certificates
    advice:
      - Check the dates of the aggregator's client certificate in the control plane namespace. If it was renewed, set the annotation hypershift.openshift.io/restart-date on the HostedCluster to a new value.
    upstream: openshift/hypershift, pull 8245; kubernetes/kubernetes, kube-apiserver v1.34.3
    examples:
      - '"Unable to authenticate the request" err="[x509: certificate has expired or is not yet valid: current time 2026-03-02T10:00:00Z is after 2026-03-01T09:00:00Z, verifying certificate SN=1 failed]"'

  - id: client-certificate-expired
    pattern: 'verifying certificate SN=.{0,200}failed: x509: certificate has expired or is not yet valid: current time \S+ is after'
    cause: A client presents an expired certificate to the API server
    summary: Renew the client's certificate
    advice:
      - Find its holder by the serial number in the line. A kubelet that was off past its certificate's end needs its new certificate signing request (CSR) approved.
      - If a control plane pod holds it and its Secret was renewed, set the annotation hypershift.openshift.io/restart-date on the HostedCluster to a new value.
    traits: [secondary]
    upstream: kubernetes/kubernetes, kube-apiserver v1.34.3
    examples:
      - 'verifying certificate SN=12, SKID=, AKID=AB failed: x509: certificate has expired or is not yet valid: current time 2026-03-02T10:00:00Z is after 2026-03-01T09:00:00Z'

  - id: loopback-certificate-expired
    containers: [kube-apiserver, openshift-apiserver, oauth-apiserver, openshift-oauth-apiserver]
    pattern: '"https://(?:\[::1\]|localhost|127\.0\.0\.1):\d+/api[^"]*": (?:tls: failed to verify certificate: )?x509: certificate has expired or is not yet valid: current time \S+ is after'
    cause: The API server has run for longer than its loopback certificate lasts, and cannot call itself
    summary: Restart the API server's pods, one at a time
    advice:
      - Check that the container has run for a year or more. It makes this certificate in memory as it starts, and never renews it.
      - Set the annotation hypershift.openshift.io/restart-date on the HostedCluster to a new value.
    restartHelps: true
    upstream: kubernetes/kubernetes, issue 86552; openshift/openshift-apiserver, pull 584
    examples:
      - 'failed to list *v1.Secret: Get "https://[::1]:6443/api/v1/secrets?limit=500": tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2026-03-02T10:00:00Z is after 2026-03-01T09:00:00Z'

  - id: certificate-not-yet-valid
    pattern: 'x509: certificate has expired or is not yet valid: current time (?P<now>\S+) is before (?P<start>[\w:+-]+)'
    cause: 'A certificate is not valid yet, so a clock is wrong (clock skew): it is ${now} here, before ${start}'
    summary: Set the clock right
    advice:
      - Run `chronyc tracking` on this node and on the one that issued the certificate, and repair NTP. Check the hardware clock of a host that has just booted.
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'x509: certificate has expired or is not yet valid: current time 2026-03-01T02:00:00Z is before 2026-03-01T09:00:00Z'

  - id: tls-unknown-authority
    pattern: 'x509: certificate signed by unknown authority'
    cause: A server's certificate is signed by a CA that the client does not trust
    summary: Add the server's CA to the client's trust bundle
    advice:
      - See who signed it with `openssl s_client -showcerts` on the address in the line. Put a private CA in the ConfigMap that spec.additionalTrustBundle names, or a proxy's in spec.configuration.proxy.trustedCA.
      - If the signer is the cluster's own CA, the client or the server still holds an older one.
    traits: [secondary]
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'Get "https://sso.example.com/": tls: failed to verify certificate: x509: certificate signed by unknown authority'

  - id: tls-ca-replaced
    pattern: 'x509: certificate signed by unknown authority \(possibly because of "[^"]*verification (?:error|failure)" while trying to verify candidate authority certificate "(?P<ca>[^"]+)"'
    cause: The client trusts another CA named ${ca} than the one that signed the certificate
    summary: Give both sides the same CA
    advice:
      - If ${ca} was made anew, as in a restore without its Secret, put the old one back, or give the clients the new bundle.
      - If it was not, the address leads to another cluster or another certificate. Check DNS, the load balancer and the API server's namedCertificates.
    upstream: openshift/hypershift, issue 3985
    examples:
      - 'x509: certificate signed by unknown authority (possibly because of "crypto/rsa: verification error" while trying to verify candidate authority certificate "root-ca")'

  - id: tls-wrong-name
    pattern: 'x509: certificate is valid for .+?, not (?P<name>[\w.:*-]*\w)'
    cause: The server's certificate does not hold the name ${name}
    summary: Make the certificate and the address agree
    advice:
      - If the names in the line are another server's, such as the default router's, correct the DNS record, load balancer or Route for ${name}.
      - Otherwise issue the certificate with that name, or use one that it holds. For a control plane endpoint, see its host name in spec.services.
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16; openshift/hypershift, issue 1950
    examples:
      - 'tls: failed to verify certificate: x509: certificate is valid for *.apps.example.com, not api.a.example.com'

  - id: tls-no-ip-name
    pattern: 'x509: cannot validate certificate for (?P<address>\S+) because it doesn''t contain any IP SANs'
    cause: The server's certificate does not hold the address ${address}
    summary: Use the server's name, or add its address to the certificate
    advice:
      - Connect by a DNS name that the certificate holds, or issue it with ${address} as a subject alternative name (SAN).
    restartHelps: false
    upstream: kubernetes/kubernetes, issue 59372
    examples:
      - 'x509: cannot validate certificate for 192.0.2.8 because it doesn''t contain any IP SANs'

  - id: tls-no-alternative-name
    pattern: 'x509: certificate relies on legacy Common Name field|x509: certificate is not valid for any names'
    cause: The server's certificate has no subject alternative name (SAN)
    summary: Issue the certificate with a subject alternative name
    advice:
      - Issue the certificate of the server in the line again, with its host name as a DNS name. The common name does not count.
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'x509: certificate is not valid for any names, but wanted to match sso.example.com'

  - id: tls-wrong-key-usage
    pattern: 'x509: certificate specifies an incompatible key usage'
    cause: A certificate is not issued for the use that it is put to
    summary: Issue the certificate with the right key usage
    advice:
      - Check its extended key usage with `openssl x509 -text`. A server needs serverAuth, a client clientAuth, and an etcd peer both.
    restartHelps: false
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'tls: failed to verify certificate: x509: certificate specifies an incompatible key usage'

  - id: tls-weak-signature
    pattern: 'x509: cannot verify signature: insecure algorithm (?P<algorithm>[\w-]+)'
    cause: A certificate is signed with ${algorithm}, which is no longer accepted
    summary: Issue the certificate with a SHA-256 signature
    advice:
      - Issue the server's certificate again with SHA-256 or better, and any intermediate CA that is signed with ${algorithm}.
    restartHelps: false
    upstream: Go's crypto/x509, x509.go
    examples:
      - 'x509: cannot verify signature: insecure algorithm SHA1-RSA'

  - id: tls-key-mismatch
    pattern: 'tls: private key (?:type )?does not match public key'
    cause: A TLS certificate and its private key do not belong together
    summary: Put the matching key beside the certificate
    advice:
      - Compare `openssl x509 -pubkey` of tls.crt with `openssl pkey -pubout` of tls.key in the Secret that the pod mounts. The server's own certificate must come first in the chain.
    restartHelps: false
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - '"command failed" err="failed to load SNI cert and key: tls: private key does not match public key"'

  - id: tls-pem-invalid
    pattern: 'tls: failed to find any PEM data in (?P<part>certificate|key) input'
    cause: A TLS Secret holds no PEM data for its ${part}
    summary: Put a PEM certificate and key in the Secret
    advice:
      - Decode tls.crt and tls.key of the Secret that the pod mounts. Each must hold a BEGIN line, and be encoded in base64 only once.
    restartHelps: false
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'tls: failed to find any PEM data in certificate input'

  - id: ca-bundle-invalid
    pattern: 'unable to load root certificates: unable to parse bytes as PEM block'
    cause: A CA bundle is not valid PEM
    summary: Repair the CA bundle
    advice:
      - Decode the caBundle of the webhook or APIService in the line, or the CA of the kubeconfig. Look for a placeholder that was never filled in.
    traits: [secondary]
    upstream: kubernetes/kubernetes, kube-apiserver v1.34.3
    examples:
      - 'could not get REST client: unable to load root certificates: unable to parse bytes as PEM block'

  - id: trusted-ca-reference-invalid
    pattern: 'failed to validate configmap reference for proxy trustedCA ''(?P<name>[^'']+)'''
    cause: The proxy's trustedCA names the ConfigMap ${name}, which cannot be read
    summary: Create the ConfigMap with the proxy's CA bundle
    advice:
      - Create ${name} with the key ca-bundle.crt beside the HostedCluster, or in openshift-config on a standalone cluster, or correct proxy.trustedCA.
    restartHelps: false
    upstream: openshift/cluster-network-operator, the proxy configuration's validation
    examples:
      - 'failed to validate configmap reference for proxy trustedCA ''corp-ca'': ConfigMap "corp-ca" not found'

  - id: trust-bundle-key-missing
    pattern: 'additionalTrustBundle configmap missing "ca-bundle\.crt" key'
    cause: The ConfigMap of the additional trust bundle has no key ca-bundle.crt
    summary: Put the CA bundle under ca-bundle.crt
    advice:
      - Rename the key in the ConfigMap that spec.additionalTrustBundle names.
    restartHelps: false
    upstream: openshift/hypershift, ignition-server/controllers/local_ignitionprovider.go
    examples:
      - 'additionalTrustBundle configmap missing "ca-bundle.crt" key'

  - id: client-certificate-refused
    pattern: 'remote error: tls: (?:certificate required|unknown certificate authority|bad certificate|expired certificate)'
    cause: The other side of a TLS connection refuses this side's certificate, or its lack of one
    summary: Give both sides certificates from the CA that the other trusts
    advice:
      - Check the dates of this pod's certificate, and compare its issuer with the CA bundle of the other side, whose address is in the line. After a rotation, the pod with the older files must restart.
    traits: [secondary]
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'Get "https://192.0.2.5:8091/": remote error: tls: unknown certificate authority'

  - id: kubelet-serving-certificate-missing
    pattern: 'no serving certificate available for the kubelet|:10250\S*: remote error: tls: internal error'
    cause: 'A kubelet has no serving certificate: its certificate signing request (CSR) is not approved'
    summary: Approve the node's serving CSR
    advice:
      - List the Pending requests with `oc get csr`, and read machine-approver's log for why it left them. Approve those of your own nodes with `oc adm certificate approve`.
    traits: [secondary]
    upstream: kubernetes/kubernetes, kubelet v1.34.3, and public reports of oc logs
    examples:
      - 'Get "https://192.0.2.21:10250/metrics/resource": remote error: tls: internal error'

  - id: named-certificate-conflict
    pattern: 'conflicting (?:DNS names|IP addresses) found in KAS SANs'
    cause: A named certificate holds a name that the API server's own certificate has, which the nodes rely on
    summary: Give the named certificate a name of its own
    advice:
      - Take the API server's published and internal names out of spec.configuration.apiServer.servingCerts.namedCertificates, and out of the certificate itself. Serve it under another DNS name.
    restartHelps: false
    upstream: openshift/hypershift, hostedcluster/validations/ocpapiserver.go, and pull 5875
    examples:
      - 'custom serving cert: Invalid value: []string{"api.a.example.com"}: conflicting DNS names found in KAS SANs. Configuration is invalid'

  - id: named-certificate-missing
    pattern: 'NamedCertificates get secret: Invalid value: "(?P<name>[^"]+)": .{0,200}not found'
    cause: The Secret ${name} of the API server's named certificate is missing
    summary: Create the named certificate's Secret
    advice:
      - Create ${name} as a TLS Secret in the HostedCluster's namespace, or correct spec.configuration.apiServer.servingCerts.namedCertificates.
    restartHelps: false
    upstream: openshift/hypershift, hostedcluster/validations/ocpapiserver.go
    examples:
      - 'NamedCertificates get secret: Invalid value: "api-tls": Secret "api-tls" not found'

  - id: tls-profile-mismatch
    pattern: 'remote error: tls: protocol version not supported|tls: no cipher suite supported by both client and server|tls: client offered only unsupported versions'
    cause: Client and server share no TLS version or cipher
    summary: Use a TLS profile that both sides support
    advice:
      - Compare spec.configuration.apiServer.tlsSecurityProfile with what the other side offers. A scanner that tries old versions logs the same.
    traits: [secondary]
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'Get "https://192.0.2.5:8443/": remote error: tls: protocol version not supported'

  - id: tls-profile-invalid
    pattern: 'Cipher suite (?:\S+) not supported or doesn''t exist|unknown tls version \"'
    cause: The TLS profile names a cipher or version that the component does not know
    summary: Correct the TLS security profile
    advice:
      - Take the value in the line out of spec.configuration.apiServer.tlsSecurityProfile, or go back to the Intermediate profile.
    restartHelps: false
    upstream: kubernetes/kubernetes, kube-apiserver v1.34.3
    examples:
      - '"command failed" err="unknown tls version """'

  - id: tls-to-plain-port
    pattern: 'http: server gave HTTP response to HTTPS client|tls: first record does not look like a TLS handshake'
    cause: A TLS client reached a port that speaks plain HTTP
    summary: Correct the scheme or the port
    advice:
      - Check the URL in the line, and the targetPort of its Service. The URL of a proxy most often begins with http://, even for HTTPS traffic.
    traits: [secondary]
    upstream: Go's crypto/tls and crypto/x509, as built into kube-apiserver v1.34.3 and etcd v3.4.16
    examples:
      - 'Get "https://svc.example.com:8080/": http: server gave HTTP response to HTTPS client'
