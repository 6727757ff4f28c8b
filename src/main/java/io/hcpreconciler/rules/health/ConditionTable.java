package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.Part.API;
import static io.hcpreconciler.rules.Part.CONTROL_PLANE;
import static io.hcpreconciler.rules.Part.ENDPOINTS;
import static io.hcpreconciler.rules.Part.HYPERSHIFT;
import static io.hcpreconciler.rules.Part.INGRESS;
import static io.hcpreconciler.rules.Part.KONNECTIVITY;
import static io.hcpreconciler.rules.Part.MACHINES;
import static io.hcpreconciler.rules.Part.NODES;
import static io.hcpreconciler.rules.Part.NODE_UPDATES;
import static io.hcpreconciler.rules.Part.OPERATORS;
import static io.hcpreconciler.rules.Part.RECONCILIATION;

import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.rules.Part;
import java.util.List;

/**
 * The conditions that tell of a fault. A type that is not here raises nothing, and neither does
 * Unknown: healthy clusters have both. From openshift/hypershift's hostedcluster_conditions.go,
 * nodepool_conditions.go and support/conditions, and openshift/api's types_cluster_version.go.
 *
 * <p>Left out are those that other rules read (availability, progress, pauses, deletion and a
 * pool's machines), advice such as ClusterVersionUpgradeable, and two that are false on working
 * clusters: ExternalDNSReachable and ClusterNetworkCIDRConflict.
 */
final class ConditionTable {
  /** How soon a condition is an error. */
  enum Urgency {
    /** Waiting does not cure it, so it counts during an install too. */
    REFUSED,
    /** After {@code stuckAfter}, and not early in an install or upgrade. */
    LASTING,
    /** Never: the cluster works. */
    WARNING
  }

  /**
   * One bad state.
   *
   * @param state "Type=Status", with ":Reason" where only that one is bad
   * @param breaks what it puts out of order
   * @param follows what could be behind it
   */
  record Row(
      String state,
      Urgency urgency,
      String meaning,
      String next,
      List<Part> breaks,
      List<Part> follows) {
    String type() {
      return state.substring(0, state.indexOf('='));
    }

    boolean matches(Condition condition) {
      String actual = condition.type() + "=" + condition.status();
      return state.equalsIgnoreCase(actual)
          || state.equalsIgnoreCase(actual + ":" + condition.reason());
    }

    private Row breaking(Part... parts) {
      return new Row(state, urgency, meaning, next, List.of(parts), follows);
    }

    private Row following(Part... parts) {
      return new Row(state, urgency, meaning, next, breaks, List.of(parts));
    }
  }

  /** Deeper causes first. */
  static final List<Row> OF_CLUSTERS =
      List.of(
          refused(
                  "ValidReleaseImage=False",
                  "HyperShift refuses the release",
                  "Choose a release that this HyperShift operator supports and that is a valid upgrade, or update the operator.")
              .breaking(RECONCILIATION),
          refused(
                  "ValidReleaseInfo=False",
                  "The release cannot be read, or lacks images",
                  "Check the release image's name, its mirror and the pull secret.")
              .breaking(RECONCILIATION),
          refused(
                  "SupportedHostedCluster=False",
                  "The HyperShift operator is not set up for this kind of cluster",
                  "Install the operator with the platform's options and credentials, such as those for private clusters.")
              .breaking(RECONCILIATION),
          refused(
                  "PlatformCredentialsFound=False",
                  "The platform's credentials are missing",
                  "Create the Secret that spec.platform names, beside the HostedCluster.")
              .breaking(RECONCILIATION, MACHINES),
          refused(
                  "ValidOIDCConfiguration=False",
                  "The cluster's OIDC documents are wrong or gone",
                  "Check the HyperShift operator's S3 bucket and its credentials, and spec.issuerURL.")
              .breaking(RECONCILIATION, MACHINES),
          refused(
                  "ValidProxyConfiguration=False",
                  "The proxy's CA bundle is invalid or has expired",
                  "Renew the ConfigMap that spec.configuration.proxy.trustedCA names.")
              .breaking(MACHINES),
          refused(
                  "ValidAzureWorkloadIdentity=False",
                  "Azure workload identities are missing",
                  "Add the client IDs to spec.platform.azure.")
              .breaking(RECONCILIATION, MACHINES),
          refused(
                  "ValidConfiguration=False",
                  "HyperShift rejects the spec",
                  "Edit the HostedCluster. Where the field is immutable, the cluster must be created again.")
              .breaking(RECONCILIATION)
              .following(RECONCILIATION),
          refused(
                  "ValidHostedControlPlaneConfiguration=False",
                  "The control plane operator rejects the spec",
                  "Edit the HostedCluster, and the Secrets and ConfigMaps that it refers to.")
              .breaking(RECONCILIATION)
              .following(RECONCILIATION),
          lasting(
                  "ValidAWSIdentityProvider=False",
                  "AWS refuses the cluster's OIDC identity provider, so no controller can assume its role",
                  "Check that the IAM OIDC provider for spec.issuerURL exists, and that the roles in rolesRef exist and trust it.")
              .breaking(MACHINES, ENDPOINTS, INGRESS, CONTROL_PLANE),
          lasting(
                  "ValidGCPWorkloadIdentity=False",
                  "GCP refuses the cluster's workload identity",
                  "Check the workload identity pool, its provider and the issuer.")
              .breaking(MACHINES, ENDPOINTS, CONTROL_PLANE),
          lasting(
                  "ValidGCPCredentials=False",
                  "GCP refuses the cluster's credentials",
                  "Check the service accounts and their roles.")
              .breaking(MACHINES, ENDPOINTS, CONTROL_PLANE),
          lasting(
                  "ValidAWSKMSConfig=False",
                  "The KMS key that encrypts etcd cannot be used",
                  "Enable the key, and check that the KMS role may use it.")
              .breaking(API, CONTROL_PLANE),
          lasting(
                  "ValidAzureKMSConfig=False",
                  "The Key Vault key that encrypts etcd cannot be used",
                  "Enable the key, and check the identity's permissions on the vault.")
              .breaking(API, CONTROL_PLANE),
          lasting(
                  "UnmanagedEtcdAvailable=False",
                  "The cluster's own etcd is misconfigured or down",
                  "Check spec.etcd.unmanaged, its client Secret and that etcd.")
              .breaking(API, CONTROL_PLANE),
          lasting(
                  "AWSDefaultSecurityGroupCreated=False",
                  "The workers' security group could not be created",
                  "Check the control plane operator's role, and the VPC's limit on security groups.")
              .breaking(MACHINES)
              .following(MACHINES),
          lasting(
                  "AWSEndpointServiceAvailable=False",
                  "PrivateLink has no endpoint service in the management account",
                  "Check the HyperShift operator's AWS credentials and quota.")
              .breaking(ENDPOINTS, MACHINES),
          lasting(
                  "AWSEndpointAvailable=False",
                  "PrivateLink has no endpoint in the cluster's VPC",
                  "Check the pools' subnets and zones, the endpoint quota and the control plane operator's role.")
              .breaking(ENDPOINTS, MACHINES)
              .following(ENDPOINTS),
          lasting(
                  "AWSManagedDNSAvailable=False",
                  "The cluster's DNS zone is not set up",
                  "Check the zone's NS delegation, and the role that manages it.")
              .breaking(ENDPOINTS),
          lasting(
                  "GCPServiceAttachmentAvailable=False",
                  "Private Service Connect has no service attachment",
                  "Check the management project's NAT subnets and permissions.")
              .breaking(ENDPOINTS, MACHINES),
          lasting(
                  "GCPEndpointAvailable=False",
                  "Private Service Connect has no endpoint",
                  "Check the cluster project's subnet and permissions.")
              .breaking(ENDPOINTS, MACHINES)
              .following(ENDPOINTS),
          lasting(
                  "InfrastructureReady=False",
                  "The control plane's load balancers or routes are not there",
                  "Look at the Services and Routes of the control-plane namespace, and at the cloud's quota.")
              .breaking(ENDPOINTS)
              .following(ENDPOINTS, RECONCILIATION, HYPERSHIFT),
          lasting(
                  "ReconciliationSucceeded=False",
                  "The HyperShift operator fails on this cluster",
                  "Read its log: kubectl -n hypershift logs deployment/operator")
              .breaking(HYPERSHIFT)
              .following(RECONCILIATION, ENDPOINTS, API),
          lasting(
                  "EtcdRecoveryActive=False:EtcdRecoveryJobFailed",
                  "HyperShift's etcd recovery Job has failed",
                  "Read the Job's log, and repair the member by hand.")
              .following(API, CONTROL_PLANE),
          warning(
                  "EtcdRecoveryActive=True",
                  "HyperShift's recovery Job is replacing an etcd member",
                  "Leave etcd alone until the Job has ended.")
              .following(API, CONTROL_PLANE),
          lasting(
                  "IgnitionServerValidReleaseInfo=False",
                  "The release lacks images that the ignition server needs",
                  "Check the release's mirror.")
              .breaking(MACHINES)
              .following(RECONCILIATION),
          lasting(
                  "IgnitionEndpointAvailable=False",
                  "New nodes cannot get their boot configuration",
                  "Look at the ignition-server pods, and their Route or Service.")
              .breaking(MACHINES)
              .following(RECONCILIATION, HYPERSHIFT, ENDPOINTS, API, MACHINES),
          lasting(
                  "Degraded=True",
                  "The control plane is degraded",
                  "Look at the pods of the control-plane namespace that are not Ready.")
              .breaking(CONTROL_PLANE)
              .following(API, CONTROL_PLANE),
          lasting(
                  "ValidIDPConfiguration=False",
                  "An identity provider is misconfigured or out of reach, so its users cannot log in",
                  "Check spec.configuration.oauth, its Secrets and CAs, and the way from the workers to the provider.")
              .following(NODES, KONNECTIVITY, API),
          lasting(
                  "ConfigOperatorReconciliationSucceeded=False",
                  "The operator that configures the guest fails",
                  "Read the log of hosted-cluster-config-operator, in the control-plane namespace.")
              .following(API, CONTROL_PLANE),
          lasting(
                  "DataPlaneConnectionAvailable=False",
                  "The control plane cannot reach the nodes",
                  "Check the konnectivity agents in the guest's kube-system, and the firewall between the workers and the Konnectivity endpoint.")
              .breaking(KONNECTIVITY)
              .following(KONNECTIVITY, NODES, ENDPOINTS, API),
          lasting(
                  "ControlPlaneConnectionAvailable=False",
                  "The guest's pods cannot reach the API server",
                  "Check the kube-apiserver-proxy pods in the guest's kube-system, and the firewall between the workers and the API endpoint.")
              .breaking(KONNECTIVITY)
              .following(NODES, ENDPOINTS, API),
          lasting(
                  "ClusterVersionReleaseAccepted=False",
                  "The version operator does not accept the release",
                  "Check the release image, its signature and what blocks the upgrade: oc adm upgrade")
              .breaking(OPERATORS)
              .following(API),
          lasting(
                  "ClusterVersionSucceeding=False",
                  "The guest's operators fail",
                  "See which: kubectl get clusteroperators, in the guest.")
              .breaking(OPERATORS)
              .following(OPERATORS, NODES, MACHINES, INGRESS, KONNECTIVITY, API, CONTROL_PLANE),
          lasting(
                  "ClusterVersionFailing=True",
                  "The guest's operators fail",
                  "See which: kubectl get clusteroperators, in the guest.")
              .breaking(OPERATORS)
              .following(OPERATORS, NODES, MACHINES, INGRESS, KONNECTIVITY, API, CONTROL_PLANE),
          warning(
                  "AutoNodeEnabled=False:AutoNodeEvaluationFailed",
                  "Karpenter's state cannot be told",
                  "Look at the karpenter pods of the control-plane namespace.")
              .following(CONTROL_PLANE),
          warning(
              "IngressDefaultCertificateSynced=False",
              "The default ingress certificate is not passed on to the guest",
              "Check the Secret that the HostedCluster names. The old certificate still serves."),
          warning(
              "GCPFirewallRulesReady=False",
              "The workers' firewall rule could not be set",
              "Check the control plane operator's permissions."),
          warning(
              "ValidKubeVirtInfraNetworkPolicyRBAC=False",
              "The virtual machines' NetworkPolicy may be missing",
              "Let the infrastructure kubeconfig manage NetworkPolicies."));

  /** Each follows "NodePool NAME". */
  static final List<Row> OF_POOLS =
      List.of(
          refused(
                  "ValidReleaseImage=False",
                  "has a release that HyperShift refuses",
                  "Set spec.release.image to a supported release that is no newer than the control plane's.")
              .breaking(MACHINES)
              .following(RECONCILIATION),
          refused(
                  "ValidMachineConfig=False",
                  "has an invalid machine configuration",
                  "Correct the ConfigMaps that spec.config names.")
              .breaking(MACHINES)
              .following(RECONCILIATION, API),
          refused(
                  "ValidTuningConfig=False",
                  "has an invalid tuning configuration",
                  "Correct the ConfigMaps that spec.tuningConfig names.")
              .breaking(MACHINES),
          refused(
                  "ValidArchPlatform=False",
                  "has a CPU architecture that its platform or release lacks",
                  "Change spec.arch, or use a multi-architecture release.")
              .breaking(MACHINES),
          refused(
                  "ValidPlatformImage=False",
                  "has no operating system image",
                  "Name an image in spec.platform, or use a release that has one for this region.")
              .breaking(MACHINES),
          refused(
                  "ValidPlatformConfig=False",
                  "has invalid platform settings",
                  "Correct spec.platform.")
              .breaking(MACHINES),
          refused(
                  "ValidMachineTemplate=False",
                  "gives an invalid machine template",
                  "Correct spec.platform.")
              .breaking(MACHINES),
          refused(
                  "UpdateManagementEnabled=False",
                  "has invalid update settings",
                  "Correct spec.management.")
              .breaking(MACHINES),
          lasting(
                  "ValidGeneratedPayload=False",
                  "gets no boot configuration from the ignition server",
                  "Read the log of ignition-server, in the control-plane namespace.")
              .breaking(MACHINES)
              .following(RECONCILIATION, API, MACHINES),
          lasting(
                  "AWSSecurityGroupAvailable=False",
                  "has no security group",
                  "Name one in spec.platform.aws, or see why the cluster's default group is missing.")
              .breaking(MACHINES)
              .following(RECONCILIATION, API, MACHINES),
          warning(
              "SupportedVersionSkew=False",
              "is too old or too new for its control plane",
              "Move spec.release.image closer to the control plane's release."),
          warning(
              "performance.operator.openshift.io/Degraded=True",
              "could not be tuned",
              "Correct its PerformanceProfile."));

  static final List<Row> OF_CLUSTER_VERSIONS =
      List.of(
          lasting(
                  "ReleaseAccepted=False",
                  "The version operator does not accept the release",
                  "Check the release image, its signature and what blocks the upgrade: oc adm upgrade")
              .breaking(OPERATORS),
          lasting(
                  "Failing=True",
                  "The cluster's operators fail",
                  "See which: kubectl get clusteroperators")
              .breaking(OPERATORS)
              .following(OPERATORS, NODES, MACHINES, INGRESS, NODE_UPDATES));

  private ConditionTable() {}

  private static Row refused(String state, String meaning, String next) {
    return new Row(state, Urgency.REFUSED, meaning, next, List.of(), List.of());
  }

  private static Row lasting(String state, String meaning, String next) {
    return new Row(state, Urgency.LASTING, meaning, next, List.of(), List.of());
  }

  private static Row warning(String state, String meaning, String next) {
    return new Row(state, Urgency.WARNING, meaning, next, List.of(), List.of());
  }
}
