package io.hcpreconciler.evidence;

import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressConfig;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The IngressControllers that the operator has refused, and the manifests that it would refuse. */
public final class IngressAdmission {
  private static final String CONFLICT = "conflicts with: ";

  /** The first to be admitted keeps a domain. */
  private static final Comparator<IngressController> SENIORITY =
      Comparator.comparing((IngressController each) -> !each.hasStatus())
          .thenComparing(each -> !each.isDefault());

  private final Map<String, String> refusals = new HashMap<>();

  public IngressAdmission(Cluster cluster) {
    // Those without a domain get the cluster's, which is the same for all even if it was not seen.
    String ofCluster =
        cluster.ifSeen(Input.INGRESS_CONFIG).stream()
            .map(config -> new IngressConfig(config).domain())
            .findFirst()
            .orElse("");
    List<IngressController> controllers =
        cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream()
            .filter(each -> !each.isBeingDeleted())
            .map(IngressController::new)
            .sorted(SENIORITY)
            .toList();
    Map<String, String> owners = new HashMap<>();
    for (IngressController each : controllers) {
      String domain = each.domain().isEmpty() ? ofCluster : each.domain();
      Optional<String> refusal =
          each.hasStatus()
              ? each.resource()
                  .condition(IngressController.ADMITTED)
                  .filter(Condition::isFalse)
                  .map(Condition::message)
              : Optional.ofNullable(owners.get(domain))
                  .map(owner -> CONFLICT + owner + ", which has the same domain")
                  .or(each::bufferFlaw);
      refusal.ifPresentOrElse(
          why -> refusals.put(each.name(), why), () -> owners.putIfAbsent(domain, each.name()));
    }
  }

  public Optional<String> refusalOf(IngressController controller) {
    return Optional.ofNullable(refusals.get(controller.name()));
  }

  /** A domain cannot be changed, so such a controller never gets routers. */
  public static boolean isOfDomain(String refusal) {
    return refusal.contains(CONFLICT);
  }
}
