package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A Deployment or a StatefulSet. */
public record Workload(Resource resource) {
  /**
   * The Deployments that a healthy control plane may have at zero. HyperShift stops the autoscaler
   * while no NodePool autoscales: https://github.com/openshift/hypershift/pull/3846
   */
  public static final Set<String> SCALED_TO_ZERO_ON_PURPOSE = Set.of("cluster-autoscaler");

  private static final Set<String> ROLLING =
      Set.of("NewReplicaSetCreated", "FoundNewReplicaSet", "ReplicaSetUpdated");

  public String name() {
    return resource.name();
  }

  /** How the pods that it owns name it. */
  public Pod.Owner asOwner() {
    return new Pod.Owner(resource.kind(), name());
  }

  public boolean owns(Pod pod) {
    return pod.owner().filter(asOwner()::equals).isPresent()
        && pod.resource().namespace().equals(resource.namespace());
  }

  /** How many pods it wants. */
  public int replicas() {
    return Json.integer(resource.json(), "/spec/replicas").orElse(1);
  }

  /** Whether its controller counts as many Ready pods as it wants. */
  public boolean isReady() {
    return Json.integer(resource.json(), "/status/readyReplicas").orElse(0) >= replicas();
  }

  /** Whether HyperShift itself scales it to zero in a cluster that works. */
  public boolean mayRest() {
    return SCALED_TO_ZERO_ON_PURPOSE.contains(name());
  }

  /** Whether every pod has its present template. A manifest without a status says nothing else. */
  public boolean isRolledOut() {
    JsonNode status = resource.json().path("status");
    // A server leaves out a count of zero.
    int updated =
        status.path("updatedReplicas").asInt(status.has("observedGeneration") ? 0 : replicas());
    return resource.isObserved()
        && updated >= Math.max(replicas(), status.path("replicas").asInt(0));
  }

  /** Whether its controller counts just the pods that it wants, all Ready and rolled out. */
  public boolean hasOnlyCurrentReadyPods() {
    return isReady()
        && isRolledOut()
        && Json.integer(resource.json(), "/status/replicas").orElse(0) == replicas();
  }

  public boolean isPaused() {
    return Json.isTrue(resource.json(), "/spec/paused");
  }

  /** How many of those its controller says do not exist; 0 for a manifest without a status. */
  public int missingPods() {
    return resource.json().path("status").isEmpty()
        ? 0
        : Math.max(0, replicas() - Json.integer(resource.json(), "/status/replicas").orElse(0));
  }

  /** How many of the pods that it wants exist, as far as its controller says. */
  public int existingPods() {
    int ready = Json.integer(resource.json(), "/status/readyReplicas").orElse(0);
    return Math.min(replicas(), Math.max(ready, replicas() - missingPods()));
  }

  /** As its controller says; a manifest without a status says nothing. */
  public boolean hasNoReadyPod() {
    return !resource.json().path("status").isEmpty()
        && Stream.of("readyReplicas", "availableReplicas")
            .allMatch(count -> Json.integer(resource.json(), "/status/" + count).orElse(0) == 0);
  }

  /** When a Deployment lost its minimum availability, if it has. */
  public Optional<Instant> unavailableSince() {
    return resource.condition("Available").filter(Condition::isFalse).flatMap(Condition::since);
  }

  /** Why a Deployment cannot create pods, if it says. */
  public Optional<Condition> creationFailure() {
    return resource.condition("ReplicaFailure").filter(Condition::isTrue);
  }

  /** Whether a rollout has begun and not ended, within its deadline or past it. */
  public boolean isInRollout() {
    return !isRolledOut()
        || resource
            .condition("Progressing")
            .filter(said -> said.isFalse() || ROLLING.contains(said.reason()))
            .isPresent();
  }

  /** Whether a Deployment's rollout removes no old pod before a new one is Ready. */
  public boolean needsSurge() {
    JsonNode strategy = resource.json().at("/spec/strategy");

    return !Json.text(strategy, "/type").equals("Recreate")
        // With no surge either, the controller lets one go.
        && !Json.text(strategy, "/rollingUpdate/maxSurge").matches("0%?")
        && RollingUpdate.count(
                    resource,
                    "/spec/strategy/rollingUpdate/maxUnavailable",
                    replicas(),
                    RoundingMode.DOWN)
                .orElse(replicas() / 4)
            == 0;
  }

  public Duration progressDeadline() {
    return Duration.ofSeconds(
        Json.integer(resource.json(), "/spec/progressDeadlineSeconds").orElse(600));
  }

  /** Whether a rollout is under way, and has made progress within its deadline. */
  public boolean isRollingOut(Instant now) {
    return Json.list(resource.json(), "/status/conditions").stream()
        .filter(condition -> ROLLING.contains(Json.text(condition, "/reason")))
        .flatMap(condition -> Json.time(condition, "/lastUpdateTime").stream())
        .anyMatch(progress -> now.isBefore(progress.plus(progressDeadline())));
  }
}
