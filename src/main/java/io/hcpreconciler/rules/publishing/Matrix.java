package io.hcpreconciler.rules.publishing;

import static io.hcpreconciler.objects.PublishedService.LOAD_BALANCER;
import static io.hcpreconciler.objects.PublishedService.NODE_PORT;
import static io.hcpreconciler.objects.PublishedService.ROUTE;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.PublishedService;
import io.hcpreconciler.objects.Version;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How HyperShift's operators can publish each service, which is less than the CRD admits. The rules
 * and the admission policy both read it.
 */
final class Matrix {
  /** The newest release that the matrix is known to hold for. */
  static final Version CHECKED_UP_TO = new Version(4, 22, 0);

  /** Every type that the CRD admits. */
  static final List<String> TYPES = List.of(LOAD_BALANCER, NODE_PORT, ROUTE, "None", "S3");

  /** Services that old manifests list and current releases ignore. */
  static final List<String> OBSOLETE = List.of("OIDC", "OVNSbDb");

  /** The CRD's limit on the list. */
  static final int MAX_ENTRIES = 6;

  static final List<Row> ROWS =
      List.of(
          new Row(Endpoint.API_SERVER, Variant.ALL, LOAD_BALANCER, NODE_PORT, ROUTE),
          new Row(Endpoint.OAUTH_SERVER, Variant.NOT_AZURE, ROUTE, NODE_PORT),
          new Row(Endpoint.OAUTH_SERVER, List.of(Variant.MANAGED_AZURE), ROUTE),
          new Row(
              Endpoint.OAUTH_SERVER,
              List.of(Variant.SELF_MANAGED_AZURE),
              List.of(ROUTE, LOAD_BALANCER),
              Map.of(LOAD_BALANCER, new Version(4, 22, 0))),
          new Row(Endpoint.KONNECTIVITY, Variant.NOT_AZURE, ROUTE, NODE_PORT, LOAD_BALANCER),
          new Row(Endpoint.KONNECTIVITY, Variant.AZURE, ROUTE),
          new Row(Endpoint.IGNITION, Variant.NOT_AZURE, ROUTE, NODE_PORT),
          new Row(Endpoint.IGNITION, Variant.AZURE, ROUTE));

  private Matrix() {}

  /** The platforms that the matrix tells apart. */
  enum Variant {
    MANAGED_AZURE,
    SELF_MANAGED_AZURE,
    IBM_CLOUD,
    OTHER;

    private static final List<Variant> ALL = List.of(values());
    private static final List<Variant> AZURE = List.of(MANAGED_AZURE, SELF_MANAGED_AZURE);
    private static final List<Variant> NOT_AZURE = List.of(IBM_CLOUD, OTHER);

    static Variant of(HostedCluster cluster) {
      return switch (cluster.platform()) {
        case AZURE -> cluster.isSelfManagedAzure() ? SELF_MANAGED_AZURE : MANAGED_AZURE;
        case IBM_CLOUD -> IBM_CLOUD;
        default -> OTHER;
      };
    }
  }

  /** The services that a control plane publishes. */
  enum Endpoint {
    API_SERVER("APIServer"),
    OAUTH_SERVER("OAuthServer"),
    KONNECTIVITY("Konnectivity"),
    IGNITION("Ignition");

    final String service;

    Endpoint(String service) {
      this.service = service;
    }

    /**
     * Those whose entries are judged for this cluster. On Azure, the CRD judges OAuth's even with
     * external OIDC.
     */
    static Stream<Endpoint> of(HostedCluster cluster) {
      return Arrays.stream(values())
          .filter(
              endpoint ->
                  !(endpoint.isReplacedByOidc()
                      && cluster.usesExternalOidc()
                      && cluster.platform() != Platform.AZURE));
    }

    /** The operators read a service's first entry, and no other. */
    Optional<PublishedService> entryIn(HostedCluster cluster) {
      return cluster.services().stream().filter(e -> e.service().equals(service)).findFirst();
    }

    boolean isReplacedByOidc() {
      return this == OAUTH_SERVER;
    }

    boolean needsRouteHostname() {
      return this == API_SERVER;
    }

    boolean isOptionalOn(Variant platform) {
      return this == IGNITION && platform == Variant.IBM_CLOUD;
    }

    /** The other services are judged by the control plane operator of the cluster's release. */
    boolean isJudgedByHyperShiftOperator() {
      return this == IGNITION;
    }
  }

  /**
   * The types that work for one service on some platforms.
   *
   * @param types the usual one first
   * @param since the first release known to take a type, where older ones did not
   */
  record Row(
      Endpoint endpoint, List<Variant> platforms, List<String> types, Map<String, Version> since) {
    Row(Endpoint endpoint, List<Variant> platforms, String... types) {
      this(endpoint, platforms, List.of(types), Map.of());
    }

    /** Such as "Route or NodePort". */
    String choices() {
      int last = types.size() - 1;
      return last == 0
          ? types.get(0)
          : String.join(", ", types.subList(0, last)) + " or " + types.get(last);
    }
  }

  static Row row(Endpoint endpoint, HostedCluster cluster) {
    Variant platform = Variant.of(cluster);
    return ROWS.stream()
        .filter(row -> row.endpoint() == endpoint && row.platforms().contains(platform))
        .findFirst()
        .orElseThrow();
  }

  /** The CRD's minimum for the list, with external OIDC too. */
  static int fewestEntries(HostedCluster cluster) {
    return Variant.of(cluster) == Variant.IBM_CLOUD ? 3 : 4;
  }

  /** The entries that the operators act on. */
  static Stream<PublishedService> entriesInUse(HostedCluster cluster) {
    return Endpoint.of(cluster).flatMap(endpoint -> endpoint.entryIn(cluster).stream());
  }
}
