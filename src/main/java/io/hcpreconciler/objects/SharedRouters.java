package io.hcpreconciler.objects;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which routers outside its control plane a hosted cluster is published through. See
 * UseSharedIngressHC and LabelHCPRoutes in https://github.com/openshift/hypershift
 */
public final class SharedRouters {
  /** Where HyperShift runs the shared ingress of a managed Azure service. */
  public static final String NAMESPACE = "hypershift-sharedingress";

  public static final String DEPLOYMENT = "router";

  private static final String OAUTH = "OAuthServer";
  private static final Set<String> SERVICES =
      Set.of("APIServer", OAUTH, "Konnectivity", "Ignition");

  private SharedRouters() {}

  /** Whether its spec says that it uses the shared ingress. */
  public static boolean needsSharedIngress(HostedCluster hosted) {
    return mayUseSharedIngress(hosted) && hosted.azureAuthentication().equals("ManagedIdentities");
  }

  /** An older spec does not say: such a cluster uses it wherever the operator runs one. */
  public static boolean mayUseSharedIngress(HostedCluster hosted) {
    return hosted.platform() == Platform.AZURE
        && !hosted.isSelfManagedAzure()
        && !hosted.isPrivate();
  }

  /**
   * What the management cluster's own routers carry for one that uses no shared ingress.
   *
   * @param hasRouter whether its control plane was seen to run a router
   */
  public static List<String> carriedByManagement(HostedCluster hosted, boolean hasRouter) {
    List<PublishedService> routes =
        hosted.services().stream()
            .filter(each -> each.type().equals(PublishedService.ROUTE))
            .toList();
    boolean routesAllItself =
        hosted.isPrivate()
            || (hosted.platform() != Platform.IBM_CLOUD
                && routes.stream()
                    .anyMatch(
                        each -> each.service().equals("APIServer") && !each.hostname().isEmpty()));
    // The router of such a cluster serves only its private side.
    boolean isBoth = hosted.access().equals("PublicAndPrivate");
    return Stream.concat(
            routes.stream()
                .map(PublishedService::service)
                .filter(SERVICES::contains)
                .filter(each -> !routesAllItself && (isBoth ? each.equals(OAUTH) : !hasRouter))
                .filter(each -> !(each.equals(OAUTH) && hosted.usesExternalOidc())),
            Route.carriesAppsOf(hosted) ? Stream.of("*.apps") : Stream.empty())
        .distinct()
        .toList();
  }
}
