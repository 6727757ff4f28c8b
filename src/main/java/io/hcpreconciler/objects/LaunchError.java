package io.hcpreconciler.objects;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Why a machine gives no node. The first row that has the reason, or matches the message, decides:
 * clouds give no code for their errors. The names are part of fingerprints.
 */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
public enum LaunchError {
  // Reasons: the conditions_consts.go of Cluster API's AWS and IBM Cloud providers. States: the
  // types of its AWS, GCP and OpenStack providers, of KubeVirt, and of the machine API for Azure
  // and vSphere.
  STOPPED(
      "the instances are stopped",
      "Start them again, and find out who or what stopped them. Nothing else starts them.",
      "InstanceStopped stopped Stopped Deallocated TERMINATED SHUTOFF poweredOff",
      "GCPMachine instance state TERMINATED",
      Trait.COMMON,
      Trait.ENDS_NODE),

  // cluster-api-provider-agent's agentmachine_types.go, and assisted-service's agent_types.go.
  NO_AGENT(
      "no Agent is available",
      "Boot more hosts from the discovery image and approve their Agents, or widen the NodePool's agentLabelSelector.",
      "NoSuitableAgents",
      "",
      Trait.COMMON),
  IGNITION(
      "the hosts cannot download their ignition file",
      "Let the hosts resolve and reach the HostedCluster's status.ignitionEndpoint: check DNS, firewalls and the proxy.",
      "",
      "failed to download the ignition file",
      Trait.COMMON,
      Trait.SECONDARY),
  HOST_DISCONNECTED(
      "the hosts no longer contact the installation service",
      "Check that they are powered on, run the discovery image and can reach the management cluster.",
      "AgentIsDisconnected",
      ""),
  HOST_UNAPPROVED(
      "the Agents are not approved",
      "Set spec.approved to true on each Agent.",
      "AgentIsNotApproved",
      ""),
  HOST_INVALID(
      "the hosts fail validation",
      "Repair the hosts or their network. They are validated again by themselves, and then install.",
      "ValidationsFailing ValidationsUserPending",
      "",
      Trait.QUOTED),

  HOST_BOOT_ORDER(
      "the hosts boot the discovery image again, and not their disk",
      "Put the installation disk first in their boot order, or eject the image, and restart them.",
      "",
      "Expected the host to boot from disk"),
  HOST_INSTALL(
      "the installation on the hosts has failed",
      "Read the Agent's log at its status.debugInfo.logsURL, repair the host, and boot it from the discovery image again.",
      "InstallationFailed",
      "",
      Trait.QUOTED),

  // cluster-api-provider-kubevirt's machine.go, CDI's datavolume package, and KubeVirt's types.go.
  DISK_IMPORT(
      "the boot image cannot be imported into the VMs' disks",
      "Let the management cluster pull the boot image: check its mirror, pull secret and trusted certificates, and the importer pod's log.",
      "DVImagePullFailed DVFailed",
      "import is not running: \\S",
      Trait.COMMON,
      Trait.QUOTED),
  DISK(
      "the VMs' disks get no volume",
      "Check that the StorageClass exists, that its StorageProfile has an access mode, and that its CSI driver runs and has space left.",
      "DVPending ErrClaimNotValid ErrorPvcNotFound ProvisioningFailed",
      "unbound immediate PersistentVolumeClaims"),
  UNSCHEDULABLE(
      "no management node can take the VMs",
      "Add management nodes that can run VMs, or free room on them. Or lower the NodePool's cores and memory, or widen its nodeSelector.",
      "Unschedulable ErrorUnschedulable",
      "",
      Trait.QUOTED),

  // Hive's install-log-regexes-configmap.yaml, the AWS provider's awserrors, and the AWS SDK.
  CREDENTIALS(
      "the cloud refuses the credentials",
      "Renew the machine provider's cloud credentials, or grant its identity the action that was denied.",
      "",
      "UnauthorizedOperation|AuthFailure|AuthorizationFailed|InvalidClientTokenId|AccessDenied|WebIdentityErr|not authorized|credential|invalid_grant|invalid_client|permission",
      Trait.CLOUD,
      Trait.COMMON,
      Trait.SECONDARY),
  // The same list of Hive's, and Azure's "exceeding approved ... Cores quota". It comes before
  // capacity, because AWS words a quota error as "more vCPU capacity than your limit".
  QUOTA(
      "the account's quota is used up",
      "Have the cloud raise the quota, or free some of it. Another zone shares the same quota.",
      "",
      "quota|(Vcpu|Instance|Volume)LimitExceeded|vCPU limit|maximum \\w+ storage limit|Max ?Spot ?Instance ?Count ?Exceeded",
      Trait.CLOUD,
      Trait.COMMON),
  // Kubernetes' ResourceQuota admission.
  NAMESPACE_QUOTA(
      "a ResourceQuota refuses the VMs",
      "Raise the ResourceQuota of the VMs' namespace, or ask for fewer or smaller VMs.",
      "",
      "exceeded quota: ",
      Trait.COMMON,
      Trait.QUOTED),

  // EC2's and Compute Engine's replies, and machine-api-provider-gcp's reconciler.go.
  ZONE(
      "the zone does not offer the instance type",
      "Use an instance type that the zone offers, or a zone that offers this one.",
      "",
      "not supported in your requested Availability Zone|machine ?type.{0,200}(does not exist in|is not available in the) zone",
      Trait.CLOUD),
  // The replies of EC2, Compute Engine and Azure's allocator, and Nova's exception.py.
  CAPACITY(
      "the zone is out of capacity",
      "Wait for capacity, or ask for another instance type, size or zone.",
      "",
      "InsufficientInstanceCapacity|(insufficient|not have sufficient).{0,60}capacity|RESOURCE_POOL_EXHAUSTED|not have enough resources available|AllocationFailed|Overconstrained\\w*AllocationRequest|SkuNotAvailable|No valid host was found",
      Trait.CLOUD),
  // The machine API's controller.go, and the machine controllers of Cluster API's providers.
  VANISHED(
      "the instance is gone",
      "Find out who or what ended the instance. One that ends as it launches may be denied its disk's encryption key.",
      "InstanceTerminated InstanceDeleted terminated",
      "can't find created instance|instance (state |\\S{0,99}\\d\\S{0,99} )?(was |is |has been )?\"?(not found|cannot be found|terminated)|VM with provider id .{0,300} has been deleted",
      Trait.CLOUD,
      Trait.ENDS_NODE),
  // The replies of EC2, Azure and Compute Engine.
  SUBNET_FULL(
      "the subnet has no free addresses",
      "Free addresses in the subnet, or use a larger one.",
      "",
      "InsufficientFreeAddressesInSubnet|SubnetIsFull|IP_SPACE_EXHAUSTED",
      Trait.CLOUD),
  // The instances.go of both AWS providers, and EC2's replies.
  SUBNET(
      "the subnet does not exist",
      "Name a subnet that exists in the machines' zone, or restore the tags by which it is found.",
      "",
      "InvalidSubnet|no subnet IDs were found|no subnets available|subnet ID .{0,60} does not exist",
      Trait.CLOUD),
  SECURITY_GROUP(
      "a security group does not exist",
      "Name security groups that exist in the cluster's network.",
      "",
      "InvalidGroup\\.NotFound",
      Trait.CLOUD),
  IMAGE(
      "the boot image does not exist",
      "Name a boot image that exists in this region, and that the account may use.",
      "",
      "InvalidAMIID|no image for given|image id .{0,60} does not exist",
      Trait.CLOUD),

  /** Any other error. Its own words are the cause. */
  OTHER(
      "the provider reports an error",
      "Compare the platform settings with those of machines that run. The provider's log has the request that failed.",
      "",
      "",
      Trait.QUOTED);

  /** Something that holds for some errors. */
  public enum Trait {
    /** Its pattern is for a cloud's messages, and would misread KubeVirt's or an Agent's. */
    CLOUD,
    /** In several pools or MachineSets it is still one fault. */
    COMMON,
    /** It befalls machines that had a node. */
    ENDS_NODE,
    /** Another fault of the cluster can be behind it. */
    SECONDARY,
    /** The phrase says too little without the message. */
    QUOTED
  }

  /** What is wrong with a Node is no error of its machine. */
  private static final Pattern ERROR_REASON =
      Pattern.compile("^(?!Node).*(Fail|Err|ERROR|Invalid|BackOff|Missing|InstanceNotFound)");

  private final String phrase;
  private final String advice;
  private final Set<String> reasons;
  private final Pattern pattern;
  private final Set<Trait> traits;

  LaunchError(String phrase, String advice, String reasons, String pattern, Trait... traits) {
    this.phrase = phrase;
    this.advice = advice;
    this.reasons = reasons.isEmpty() ? Set.of() : Set.of(reasons.split(" "));
    this.pattern = Pattern.compile(pattern.isEmpty() ? "(?!)" : pattern, Pattern.CASE_INSENSITIVE);
    this.traits = Set.of(traits);
  }

  /** Of a cloud's message that is known to be an error. */
  public static LaunchError of(String message) {
    return find("", message, true).orElse(OTHER);
  }

  /** Empty for a condition that tells only of a machine that is still starting. */
  public static Optional<LaunchError> of(Condition said, Platform platform) {
    return find(
            said.reason(),
            said.message(),
            platform != Platform.KUBEVIRT && platform != Platform.AGENT)
        .or(() -> Optional.of(OTHER).filter(any -> ERROR_REASON.matcher(said.reason()).find()));
  }

  public String phrase() {
    return phrase;
  }

  public String advice() {
    return advice;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  private static Optional<LaunchError> find(String reason, String message, boolean inCloud) {
    return Arrays.stream(values())
        .filter(error -> inCloud || !error.is(Trait.CLOUD))
        .filter(
            error ->
                error.reasons.contains(reason)
                    || error.pattern.matcher(reason + " " + message).find())
        .findFirst();
  }
}
