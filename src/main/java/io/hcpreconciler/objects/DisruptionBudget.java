package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A PodDisruptionBudget, as the API server's eviction handler reads it. */
public record DisruptionBudget(Resource resource) {
  /** Why the server would refuse to evict a pod that is not Ready, if it would. */
  public static Optional<String> refusalToEvict(Pod unready, List<Resource> budgets, Instant now) {
    // A pod that has yet to start disrupts nothing. After a reboot, a stuck one is Running.
    if (!unready.isRunning() && !isPendingForAMoment(unready, now)) {
      return Optional.empty();
    }
    List<DisruptionBudget> its =
        budgets.stream().map(DisruptionBudget::new).filter(each -> each.covers(unready)).toList();
    if (its.size() > 1) {
      return Optional.of(
          "The server evicts no pod that has several disruption budgets: "
              + Words.list(its.stream().map(each -> each.resource.name()).toList()));
    }
    return its.stream()
        .filter(DisruptionBudget::holdsUnreadyPods)
        .map(DisruptionBudget::describe)
        .findFirst();
  }

  /** Such a pod is Pending during each try of its init container, and Running when that fails. */
  private static boolean isPendingForAMoment(Pod pod, Instant now) {
    List<Container> containers = pod.containers();
    return containers.stream().allMatch(c -> c.isInit() || c.lastExitCode().isPresent())
        && containers.stream().anyMatch(c -> c.isInit() && c.isRetrying(now));
  }

  public boolean covers(Pod pod) {
    return resource.namespace().equals(pod.resource().namespace())
        && Selector.ofLabelSelector(resource.json().at("/spec/selector"))
            .matches(pod.resource().labels());
  }

  public boolean allowsNone() {
    return Json.has(resource.json(), "/status/desiredHealthy") && status("disruptionsAllowed") <= 0;
  }

  public String describe() {
    return "The disruption budget %s refuses evictions: it needs %s, and has %d"
        .formatted(
            resource.name(),
            Words.count(status("desiredHealthy"), "healthy pod"),
            status("currentHealthy"));
  }

  /** A status that is missing or behind the spec proves nothing, so then the server is asked. */
  private boolean holdsUnreadyPods() {
    int desired = status("desiredHealthy");
    return Json.has(resource.json(), "/status/desiredHealthy")
        && resource.isObserved()
        && !Json.text(resource.json(), "/spec/unhealthyPodEvictionPolicy").equals("AlwaysAllow")
        && !(desired > 0 && status("currentHealthy") >= desired)
        && status("disruptionsAllowed") <= 0;
  }

  private int status(String field) {
    return Json.integer(resource.json(), "/status/" + field).orElse(0);
  }
}
