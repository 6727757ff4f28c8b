package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;

/**
 * What a simulation needs of a KubeVirt VirtualMachineInstance.
 *
 * @param pool the NodePool that it is a worker of, or ""
 * @param obstacle why it cannot migrate, in KubeVirt's words; or ""
 */
public record VmInstance(OnDrain eviction, String pool, String obstacle) {
  static final String STRATEGY = "/spec/evictionStrategy";
  private static final String MIGRATABLE = "LiveMigratable";

  /**
   * What the eviction of its pod does. See pod-eviction-admitter.go in
   * https://github.com/kubevirt/kubevirt
   */
  public enum OnDrain {
    MIGRATES,
    RESTARTS,
    /** It is left to another controller. That of a worker drains it, and may then restart it. */
    EXTERNAL,
    REFUSED,
    UNKNOWN
  }

  public static VmInstance of(Resource instance) {
    return new VmInstance(
        evictionOf(instance),
        instance.labels().getOrDefault("hypershift.openshift.io/nodepool-name", ""),
        instance
            .condition(MIGRATABLE)
            .filter(Condition::isFalse)
            .map(Condition::message)
            .orElse(""));
  }

  /** KubeVirt writes the cluster's default strategy into an instance as it creates it. */
  private static OnDrain evictionOf(Resource instance) {
    return switch (Json.text(instance.json(), STRATEGY)) {
      case "", "None" -> OnDrain.RESTARTS;
      case "External" -> OnDrain.EXTERNAL;
      case "LiveMigrate" -> migratesOr(OnDrain.REFUSED, instance);
      case "LiveMigrateIfPossible" -> migratesOr(OnDrain.RESTARTS, instance);
      default -> OnDrain.UNKNOWN;
    };
  }

  private static OnDrain migratesOr(OnDrain otherwise, Resource instance) {
    if (instance.is(MIGRATABLE)) {
      return OnDrain.MIGRATES;
    }
    return instance.isNot(MIGRATABLE) ? otherwise : OnDrain.UNKNOWN;
  }
}
