package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Arrays;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What differs between the platforms of hosted and standalone clusters. */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
public enum Platform {
  AWS("AWS", "/aws/endpointAccess", Trait.BALANCES_ROUTERS),
  AZURE("Azure", "/azure/topology", Trait.BALANCES_ROUTERS),
  AGENT("Agent", ""),
  GCP("GCP", "/gcp/endpointAccess", Trait.BALANCES_ROUTERS),
  IBM_CLOUD("IBMCloud", "", Trait.BALANCES_ROUTERS, Trait.OWN_NODES, Trait.MUTABLE_SERVICES),
  KUBEVIRT("KubeVirt", "", Trait.ZONES_OPTIONAL),
  NONE("None", "", Trait.OWN_NODES),
  OPENSTACK("OpenStack", "", Trait.ZONES_OPTIONAL),
  POWER_VS("PowerVS", "", Trait.BALANCES_ROUTERS),
  ALIBABA_CLOUD("AlibabaCloud", "", Trait.BALANCES_ROUTERS),
  /** Any other, or none that is named. */
  OTHER("", "");

  /** Something that holds on some platforms. */
  public enum Trait {
    /** By default the routers get a load balancer, and stay off the host network. */
    BALANCES_ROUTERS,
    /** Nodes join without HyperShift making them. */
    OWN_NODES,
    /** A control plane's spread over zones is only preferred. */
    ZONES_OPTIONAL,
    /** A HostedCluster's {@code spec.services} can be changed. */
    MUTABLE_SERVICES
  }

  private final String type;
  private final String accessField;
  private final Set<Trait> traits;

  Platform(String type, String accessField, Trait... traits) {
    this.type = type;
    this.accessField = accessField;
    this.traits = Set.of(traits);
  }

  public static Platform of(String type) {
    return Arrays.stream(values()).filter(each -> each.type.equals(type)).findFirst().orElse(OTHER);
  }

  /** As manifests spell it. */
  public String type() {
    return type;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Public, PublicAndPrivate or Private, from a HostedCluster's {@code spec.platform}; or "". */
  String access(JsonNode platform) {
    return Json.text(platform, accessField);
  }
}
