# The conditions of a HostedCluster or ClusterVersion that tell of a fault.
# A type that is not here raises nothing, and neither does Unknown: healthy clusters have both.
# Left out are those that rules read (availability, progress, pauses and deletion), advice such as
# ClusterVersionUpgradeable, and ExternalDNSReachable, which is False on working clusters.
apiVersion: hcp-reconciler/v1
faults:
  - id: refused-release-too-new
    conditions: [ValidReleaseImage=False]
    pattern: 'latest version supported is: "?(?P<latest>\d+\.\d+).* to use: "?(?P<asked>\d+\.\d+)'
    cause: HyperShift refuses the release
    advice:
      - Update the HyperShift operator to one that supports ${asked}, or set spec.release.image to a release of ${latest}.
      - spec.release.image is ${/spec/release/image:-not set}. The NodePools' releases may be no newer than it.
      - "See what the operator supports: kubectl -n hypershift get configmap/supported-versions -o yaml"
    traits: [definite]
    upstream: openshift/hypershift, support/supportedversion
    examples: ['InvalidImage: the latest version supported is: "4.18.0". Attempting to use: "4.19.1"']

  - id: refused-release-too-old
    conditions: [ValidReleaseImage=False]
    pattern: 'minimum version supported.* is: "?(?P<oldest>\d+\.\d+)'
    cause: HyperShift refuses the release
    advice:
      - Set spec.release.image to a release of ${oldest} or newer.
      - spec.release.image is ${/spec/release/image:-not set}.
    traits: [definite]
    upstream: openshift/hypershift, support/supportedversion
    examples: ['InvalidImage: the minimum version supported for platform AWS is: "4.14.0". Attempting to use: "4.12.9"']

  - id: refused-release
    conditions: [ValidReleaseImage=False]
    cause: HyperShift refuses the release
    advice:
      - Set spec.release.image to a release that this HyperShift operator supports and that is a valid upgrade, or update the operator.
      - spec.release.image is ${/spec/release/image:-not set}.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: refused-release-info
    conditions: [ValidReleaseInfo=False]
    cause: The release cannot be read, or lacks images
    advice:
      - Check that ${/spec/release/image:-the release image} exists in its registry or mirror, and that the Secret ${/spec/pullSecret/name:-in spec.pullSecret} may read it.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: refused-kind-of-cluster
    conditions: [SupportedHostedCluster=False]
    cause: The HyperShift operator is not set up for this kind of cluster
    advice:
      - Install the operator with the platform's options and credentials, such as those for private clusters.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: refused-credentials
    conditions: [PlatformCredentialsFound=False]
    cause: The platform's credentials are missing
    advice:
      - Create the Secret that spec.platform names, beside the HostedCluster.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: refused-oidc
    conditions: [ValidOIDCConfiguration=False]
    cause: The cluster's OIDC documents are wrong or gone
    advice:
      - Check the HyperShift operator's S3 bucket and its credentials, and that ${/spec/issuerURL:-spec.issuerURL} serves the documents.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: proxy-bundle-invalid
    conditions: [ValidProxyConfiguration=False]
    cause: The proxy's CA bundle is invalid or has expired
    advice:
      - Renew the certificates in ${/spec/configuration/proxy/trustedCA/name:-the ConfigMap}, which spec.configuration.proxy.trustedCA names.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: refused-azure-identity
    conditions: [ValidAzureWorkloadIdentity=False]
    cause: Azure workload identities are missing
    advice:
      - Add the client IDs to spec.platform.azure.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: spec-rejected
    conditions: [ValidConfiguration=False]
    cause: HyperShift rejects the spec
    advice:
      - Edit the HostedCluster. Where the field is immutable, the cluster must be created again.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: spec-rejected-by-control-plane
    conditions: [ValidHostedControlPlaneConfiguration=False]
    cause: The control plane operator rejects the spec
    advice:
      - Edit the HostedCluster, and the Secrets and ConfigMaps that it refers to.
    traits: [definite]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: identity-aws
    conditions: [ValidAWSIdentityProvider=False]
    cause: AWS refuses the cluster's OIDC identity provider, so no controller can assume its role
    advice:
      - Create the IAM OIDC provider for ${/spec/issuerURL:-the cluster's issuer} again, if the AWS account no longer has it.
      - "See whether it has: aws iam list-open-id-connect-providers"
      - Its URL is the HostedCluster's spec.issuerURL, and its audiences are openshift and sts.amazonaws.com.
      - If it exists, make ${/spec/platform/aws/rolesRef/controlPlaneOperatorARN:-the control plane operator's role} and the other roles in spec.platform.aws.rolesRef exist and trust it.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: identity-gcp
    conditions: [ValidGCPWorkloadIdentity=False]
    cause: GCP refuses the cluster's workload identity
    advice:
      - Check the workload identity pool, its provider and the issuer.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: identity-gcp-credentials
    conditions: [ValidGCPCredentials=False]
    cause: GCP refuses the cluster's credentials
    advice:
      - Check the service accounts and their roles.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: key-aws-disabled
    conditions: [ValidAWSKMSConfig=False]
    pattern: DisabledException
    cause: The KMS key that encrypts etcd cannot be used
    advice:
      - Enable the KMS key ${/spec/secretEncryption/kms/aws/activeKey/arn:-that spec.secretEncryption names}.
      - Restart no API server until then, since a new one cannot read etcd without the key.
    upstream: the errors of AWS KMS's Encrypt
    examples: ["AWSError: failed to encrypt data using KMS, code: DisabledException"]

  - id: key-aws
    conditions: [ValidAWSKMSConfig=False]
    cause: The KMS key that encrypts etcd cannot be used
    advice:
      - Check that the KMS key ${/spec/secretEncryption/kms/aws/activeKey/arn:-that spec.secretEncryption names} exists and is enabled, and that the KMS role may use it.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: vault-is-private
    conditions: [ValidAzureKMSConfig=False]
    where: {"/spec/secretEncryption/kms/azure/keyVaultAccess": "Private"}
    pattern: ForbiddenByConnection|Public network access is disabled|(?i:timeout|deadline|no such host)
    cause: The operator that checks the key cannot reach a private vault, though the API servers can
    traits: [harmless]
    upstream: openshift/hypershift, support/conditions
    examples: ["AzureError: ForbiddenByConnection"]

  - id: key-azure-denied
    conditions: [ValidAzureKMSConfig=False]
    pattern: ForbiddenByRbac
    cause: The Key Vault key that encrypts etcd cannot be used
    advice:
      - Give the cluster's KMS identity the role Key Vault Crypto User on the vault ${/spec/secretEncryption/kms/azure/activeKey/keyVaultName:-that spec.secretEncryption names}.
    upstream: https://github.com/Azure/ARO-HCP/pull/6487
    examples: ["AzureError: ForbiddenByRbac"]

  - id: key-azure
    conditions: [ValidAzureKMSConfig=False]
    cause: The Key Vault key that encrypts etcd cannot be used
    advice:
      - Check that the key is enabled in the vault ${/spec/secretEncryption/kms/azure/activeKey/keyVaultName:-that spec.secretEncryption names}, and that the KMS identity may reach and use it.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: reencryption-failed
    conditions: ["EtcdDataEncryptionUpToDate=False:*Fail*"]
    cause: etcd's data could not be encrypted with the new key
    advice:
      - Keep the old key enabled, since data still needs it. Read the log of hosted-cluster-config-operator, in the control-plane namespace.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: own-etcd-down
    conditions: [UnmanagedEtcdAvailable=False]
    cause: The cluster's own etcd is misconfigured or down
    advice:
      - Check spec.etcd.unmanaged, its client Secret and that etcd.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: security-group-not-created
    conditions: [AWSDefaultSecurityGroupCreated=False]
    cause: The workers' security group could not be created
    advice:
      - Check the control plane operator's role, and the VPC's limit on security groups.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-service-aws
    conditions: [AWSEndpointServiceAvailable=False]
    cause: PrivateLink has no endpoint service in the management account
    advice:
      - Check the HyperShift operator's AWS credentials and quota.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-aws
    conditions: [AWSEndpointAvailable=False]
    cause: PrivateLink has no endpoint in the cluster's VPC
    advice:
      - Check the pools' subnets and zones, the endpoint quota and the control plane operator's role.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-dns-aws
    conditions: [AWSManagedDNSAvailable=False]
    cause: The cluster's DNS zone is not set up
    advice:
      - Check the zone's NS delegation, and the role that manages it.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-service-gcp
    conditions: [GCPServiceAttachmentAvailable=False]
    cause: Private Service Connect has no service attachment
    advice:
      - Check the management project's NAT subnets and permissions.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-gcp
    conditions: [GCPEndpointAvailable=False]
    cause: Private Service Connect has no endpoint
    advice:
      - Check the cluster project's subnet and permissions.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: endpoint-service-azure
    conditions: [AzurePrivateLinkServiceAvailable=False, AzureInternalLoadBalancerAvailable=False, AzurePLSCreated=False]
    cause: Private Link is not set up for the cluster
    advice:
      - Check the HyperShift operator's Azure credentials, the NAT subnet and the internal load balancer.
    upstream: openshift/hypershift, the types of AzurePrivateLinkService

  - id: endpoint-azure
    conditions: [AzurePrivateEndpointAvailable=False, AzurePrivateDNSAvailable=False]
    cause: Private Link has no endpoint or name in the cluster's network
    advice:
      - Check the cluster's subnet, its private DNS zone and the control plane operator's role.
    upstream: openshift/hypershift, the types of AzurePrivateLinkService

  - id: infrastructure-not-ready
    conditions: [InfrastructureReady=False]
    cause: The control plane's load balancers or routes are not there
    advice:
      - Look at the Services and Routes of the control-plane namespace, and at the cloud's quota.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: reconciliation-fails
    conditions: [ReconciliationSucceeded=False]
    cause: The HyperShift operator fails on this cluster
    advice:
      - 'Read its log: kubectl -n hypershift logs deployment/operator'
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: etcd-recovery-failed
    conditions: ["EtcdRecoveryActive=False:EtcdRecoveryJobFailed"]
    cause: HyperShift's etcd recovery Job has failed
    advice:
      - Read the Job's log, and repair the member by hand.
    unlessWorking: etcd
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: etcd-recovery-running
    conditions: [EtcdRecoveryActive=True]
    cause: HyperShift's recovery Job is replacing an etcd member
    advice:
      - Leave etcd alone until the Job has ended.
    traits: [warning]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: ignition-lacks-images
    conditions: [IgnitionServerValidReleaseInfo=False]
    cause: The release lacks images that the ignition server needs
    advice:
      - Check the release's mirror.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: ignition-switched-off
    conditions: [IgnitionEndpointAvailable=False]
    where: {"/metadata/annotations/hypershift.openshift.io~1disable-ignition-server": "?*"}
    cause: The ignition server is switched off by annotation
    traits: [harmless]
    upstream: openshift/hypershift, hostedcluster_types.go

  - id: ignition-not-deployed
    conditions: ["IgnitionEndpointAvailable=False:NotFound"]
    cause: New nodes cannot get their boot configuration
    advice:
      - Read the log of control-plane-operator, which has not created the ignition server.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: ignition-unavailable
    conditions: [IgnitionEndpointAvailable=False]
    cause: New nodes cannot get their boot configuration
    advice:
      - Look at the ignition-server pods, and their Route or Service.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: components-unavailable
    conditions: [Degraded=True]
    cause: The control plane is degraded
    advice:
      - Look at the pods of the control-plane namespace that are not Ready.
    traits: [secondary]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: login-provider-invalid
    conditions: [ValidIDPConfiguration=False]
    cause: An identity provider is misconfigured or out of reach, so its users cannot log in
    advice:
      - Check spec.configuration.oauth, its Secrets and CAs, and the way from the workers to the provider.
    traits: [needs-workers]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: guest-configuration-fails
    conditions: [ConfigOperatorReconciliationSucceeded=False]
    cause: The operator that configures the guest fails
    advice:
      - Read the log of hosted-cluster-config-operator, in the control-plane namespace.
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: no-workers
    conditions: ["DataPlaneConnectionAvailable=Unknown:NoWorkerNodesAvailable"]
    cause: The cluster has no worker nodes
    advice:
      - Add a NodePool, or scale one up, unless the cluster is being taken down.
    traits: [needs-workers]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: nodes-unreachable
    conditions: [DataPlaneConnectionAvailable=False]
    cause: The control plane cannot reach the nodes
    advice:
      - Check the konnectivity agents in the guest's kube-system, and the firewall between the workers and the Konnectivity endpoint.
    traits: [needs-workers]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: api-unreachable-from-guest
    conditions: [ControlPlaneConnectionAvailable=False]
    cause: The guest's pods cannot reach the API server
    advice:
      - Check the kube-apiserver-proxy pods in the guest's kube-system, and the firewall between the workers and the API endpoint.
    traits: [needs-workers]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: release-not-accepted
    conditions: [ClusterVersionReleaseAccepted=False]
    cause: The version operator does not accept the release
    advice:
      - 'Check the release image, its signature and what blocks the upgrade: oc adm upgrade'
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: guest-operators-fail
    conditions: [ClusterVersionSucceeding=False]
    cause: The guest's operators fail
    advice:
      - 'See which, in the guest: kubectl get clusteroperators'
    traits: [needs-workers, sums-up-operators, secondary]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: guest-operators-failing
    conditions: [ClusterVersionFailing=True]
    cause: The guest's operators fail
    advice:
      - 'See which, in the guest: kubectl get clusteroperators'
    traits: [needs-workers, sums-up-operators, secondary]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: autonode-unknown
    conditions: ["AutoNodeEnabled=False:AutoNodeEvaluationFailed"]
    cause: Karpenter's state cannot be told
    advice:
      - Look at the karpenter pods of the control-plane namespace.
    traits: [warning]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: ingress-certificate-not-synced
    conditions: [IngressDefaultCertificateSynced=False]
    cause: The default ingress certificate is not passed on to the guest
    advice:
      - Check the Secret that the HostedCluster names. The old certificate still serves.
    traits: [warning]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: firewall-not-set
    conditions: [GCPFirewallRulesReady=False]
    cause: The workers' firewall rule could not be set
    advice:
      - Check the control plane operator's permissions.
    traits: [warning]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: network-policy-not-set
    conditions: [ValidKubeVirtInfraNetworkPolicyRBAC=False]
    cause: The virtual machines' NetworkPolicy may be missing
    advice:
      - Let the infrastructure kubeconfig manage NetworkPolicies.
    traits: [warning]
    upstream: openshift/hypershift, hostedcluster_conditions.go

  - id: version-not-accepted
    conditions: [ReleaseAccepted=False]
    cause: The version operator does not accept the release
    advice:
      - 'Check the release image, its signature and what blocks the upgrade: oc adm upgrade'
    upstream: openshift/api, config/v1/types_cluster_version.go

  - id: operators-fail
    conditions: [Failing=True]
    cause: The cluster's operators fail
    advice:
      - 'See which: kubectl get clusteroperators'
    traits: [sums-up-operators, secondary]
    upstream: openshift/api, config/v1/types_cluster_version.go
