package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import tools.jackson.databind.node.ObjectNode;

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
        && selector().matches(pod.resource().labels());
  }

  public Selector selector() {
    return Selector.ofLabelSelector(resource.json().at("/spec/selector"));
  }

  public boolean alwaysEvictsUnreadyPods() {
    return Json.text(resource.json(), "/spec/unhealthyPodEvictionPolicy").equals("AlwaysAllow");
  }

  /** How many healthy pods it wants: as its controller says, or else out of {@code expected}. */
  public int desiredHealthy(int expected) {
    if (hasCurrentStatus()) {
      return status("desiredHealthy");
    }
    return Json.has(resource.json(), "/spec/maxUnavailable")
        ? Math.max(0, expected - share("maxUnavailable", expected).orElse(0))
        : share("minAvailable", expected).orElse(expected);
  }

  /** What the server goes by at this moment, if the controller has seen the spec. */
  public OptionalInt disruptionsAllowed() {
    return hasCurrentStatus() ? OptionalInt.of(status("disruptionsAllowed")) : OptionalInt.empty();
  }

  /** As it is once that many more of its pods are Ready. */
  public DisruptionBudget allowingMore(int pods) {
    if (pods == 0 || !hasCurrentStatus()) {
      return this;
    }
    ObjectNode copy = (ObjectNode) resource.json().deepCopy();
    copy.withObjectProperty("status")
        .put("disruptionsAllowed", status("disruptionsAllowed") + pods);
    return new DisruptionBudget(resource.with(copy));
  }

  /** How many Ready pods its controller counts, if it has seen the spec. */
  public OptionalInt healthy() {
    return hasCurrentStatus() ? OptionalInt.of(status("currentHealthy")) : OptionalInt.empty();
  }

  private boolean hasCurrentStatus() {
    return Json.has(resource.json(), "/status/desiredHealthy")
        && resource.json().at("/status/observedGeneration").asLong(0) >= resource.generation();
  }

  /** A number, or a percentage that is rounded up. */
  private OptionalInt share(String field, int of) {
    String text = Json.text(resource.json(), "/spec/" + field);
    return text.matches("\\d{1,3}%")
        ? OptionalInt.of((Integer.parseInt(text.replace("%", "")) * of + 99) / 100)
        : Json.integer(resource.json(), "/spec/" + field);
  }

  public boolean allowsNone() {
    return Json.has(resource.json(), "/status/desiredHealthy") && status("disruptionsAllowed") <= 0;
  }

  /** How many pods its workloads want, as its controller says; 0 without a status. */
  public int expectedPods() {
    return status("expectedPods");
  }

  /** The pods that it counts, and that are not Ready. */
  public int unhealthy() {
    return Math.max(0, expectedPods() - status("currentHealthy"));
  }

  /** Such as "spec.minAvailable is 1". */
  public String limit() {
    return "spec." + field() + " is " + Json.text(resource.json(), "/spec/" + field());
  }

  /** The merge patch after which it allows one eviction. */
  public String relaxation() {
    return "{\"spec\":{\"%s\":%d}}"
        .formatted(
            field(),
            field().equals("minAvailable")
                ? Math.max(0, status("currentHealthy") - 1)
                : unhealthy() + 1);
  }

  private String field() {
    return Json.has(resource.json(), "/spec/maxUnavailable") ? "maxUnavailable" : "minAvailable";
  }

  /** Whether more pods would leave it one to spare. */
  public boolean yieldsToMorePods() {
    return field().equals("minAvailable") && !limit().endsWith("100%");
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
        && !alwaysEvictsUnreadyPods()
        && !(desired > 0 && status("currentHealthy") >= desired)
        && status("disruptionsAllowed") <= 0;
  }

  private int status(String field) {
    return Json.integer(resource.json(), "/status/" + field).orElse(0);
  }
}
