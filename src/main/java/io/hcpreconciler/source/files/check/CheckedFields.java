package io.hcpreconciler.source.files.check;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Platform;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields of hand-written kinds whose misreading would change a finding. */
final class CheckedFields {
  /** What a field must hold. */
  enum Shape {
    ANY,
    NUMBER,
    /** One of the words. */
    CHOICE,
    /** One of the words, or one that a later release adds. */
    OPEN_CHOICE
  }

  /** In a path, {@code *} stands for each element of a list. */
  record Field(List<String> path, Shape shape, List<String> words) {}

  private static final String PLATFORMS =
      Stream.of(Platform.values()).map(Platform::type).collect(Collectors.joining(" ")).strip();
  private static final String POLICIES = "HighlyAvailable SingleReplica";
  private static final String EFFECTS = "NoSchedule PreferNoSchedule NoExecute";
  private static final String STRATEGY = "spec.services.*.servicePublishingStrategy.";

  private static final Map<Kind, List<Field>> BY_KIND =
      Map.of(
          Kind.HOSTED_CLUSTER,
          List.of(
              open("spec.platform.type", PLATFORMS),
              open(
                  "spec.services.*.service",
                  "APIServer OAuthServer Konnectivity Ignition OIDC OVNSbDb"),
              choice(STRATEGY + "type", "LoadBalancer NodePort Route None S3"),
              any(STRATEGY + "route.hostname"),
              any(STRATEGY + "loadBalancer.hostname"),
              any(STRATEGY + "nodePort.address"),
              number(STRATEGY + "nodePort.port"),
              choice("spec.controllerAvailabilityPolicy", POLICIES),
              choice("spec.infrastructureAvailabilityPolicy", POLICIES),
              choice("spec.etcd.managementType", "Managed Unmanaged"),
              open("spec.configuration.authentication.type", "IntegratedOAuth OIDC None"),
              open("spec.platform.aws.endpointAccess", "Public PublicAndPrivate Private"),
              any("spec.release.image"),
              any("spec.nodeSelector"),
              any("spec.networking.machineNetwork.*.cidr"),
              any("spec.networking.clusterNetwork.*.cidr"),
              any("spec.networking.serviceNetwork.*.cidr"),
              choice("spec.tolerations.*.effect", EFFECTS),
              open("spec.tolerations.*.operator", "Exists Equal")),
          Kind.NODE_POOL,
          List.of(
              any("spec.clusterName"),
              open("spec.platform.type", PLATFORMS),
              number("spec.replicas"),
              number("spec.autoScaling.min"),
              number("spec.autoScaling.max"),
              any("spec.release.image")),
          Kind.INGRESS_CONTROLLER,
          List.of(
              number("spec.replicas"),
              open(
                  "spec.endpointPublishingStrategy.type",
                  "LoadBalancerService HostNetwork NodePortService Private"),
              any("spec.nodePlacement.nodeSelector.matchLabels"),
              choice(
                  "spec.nodePlacement.nodeSelector.matchExpressions.*.operator",
                  "In NotIn Exists DoesNotExist"),
              choice("spec.nodePlacement.tolerations.*.effect", EFFECTS),
              open("spec.nodePlacement.tolerations.*.operator", "Exists Equal")),
          Kind.MACHINE_SET,
          List.of(number("spec.replicas")));

  /** What else the rules read, with all that is below it. */
  private static final Map<Kind, String> ALSO_READ =
      Map.of(
          Kind.HOSTED_CLUSTER,
          "services networking tolerations capabilities pausedUntil platform.azure.topology"
              + " platform.gcp.endpointAccess"
              + " platform.azure.azureAuthenticationConfig.azureAuthenticationConfigType",
          Kind.NODE_POOL,
          "nodeCount nodeLabels taints pausedUntil management.autoRepair platform.agent"
              + " platform.kubevirt.attachDefaultNetwork platform.kubevirt.rootVolume.persistent.storageClass",
          Kind.INGRESS_CONTROLLER,
          "domain nodePlacement endpointPublishingStrategy routeAdmission",
          Kind.MACHINE_SET,
          "selector template");

  private static final Map<Kind, List<List<String>>> READ = new ConcurrentHashMap<>();

  private CheckedFields() {}

  /** The path of every field whose value a built-in rule judges. */
  static List<List<String>> read(Kind kind) {
    return READ.computeIfAbsent(kind, CheckedFields::paths);
  }

  private static List<List<String>> paths(Kind kind) {
    return Stream.of(
            Stream.of(List.of("metadata", "name"), List.of("metadata", "namespace")),
            of(kind).stream().map(Field::path),
            Stream.of(ALSO_READ.getOrDefault(kind, "").split(" "))
                .map(path -> List.of(("spec." + path).split("\\."))))
        .flatMap(paths -> paths)
        .toList();
  }

  static List<Field> of(Kind kind) {
    return BY_KIND.getOrDefault(kind, List.of());
  }

  private static Field any(String path) {
    return field(path, Shape.ANY, "");
  }

  private static Field number(String path) {
    return field(path, Shape.NUMBER, "");
  }

  private static Field choice(String path, String words) {
    return field(path, Shape.CHOICE, words);
  }

  private static Field open(String path, String words) {
    return field(path, Shape.OPEN_CHOICE, words);
  }

  private static Field field(String path, Shape shape, String words) {
    return new Field(List.of(path.split("\\.")), shape, List.of(words.split(" ")));
  }
}
