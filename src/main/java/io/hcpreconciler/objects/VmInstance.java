package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;

/**
 * What a simulation needs of a KubeVirt VirtualMachineInstance.
 *
 * @param pool the NodePool that it is a worker of, or ""
 * @param obstacle why it cannot migrate, in KubeVirt's words; or ""
 */
public record VmInstance(Eviction eviction, String pool, String obstacle) {
  static final String STRATEGY = "/spec/evictionStrategy";
  private static final String MIGRATABLE = "LiveMigratable";

  /**
   * What the eviction of its pod does. See pod-eviction-admitter.go in
   * https://github.com/kubevirt/kubevirt
   */
  public enum Eviction {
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
  private static Eviction evictionOf(Resource instance) {
    return switch (Json.text(instance.json(), STRATEGY)) {
      case "", "None" -> Eviction.RESTARTS;
      case "External" -> Eviction.EXTERNAL;
      case "LiveMigrate" -> migratesOr(Eviction.REFUSED, instance);
      case "LiveMigrateIfPossible" -> migratesOr(Eviction.RESTARTS, instance);
      default -> Eviction.UNKNOWN;
    };
  }

  private static Eviction migratesOr(Eviction otherwise, Resource instance) {
    if (instance.is(MIGRATABLE)) {
      return Eviction.MIGRATES;
    }
    return instance.isNot(MIGRATABLE) ? otherwise : Eviction.UNKNOWN;
  }
}
