package io.hcpreconciler.evidence;

import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Revision;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A workload's move to its present revision, as it and its pods show it. It needs no ReplicaSet.
 *
 * @param fresh the pods of that revision
 * @param old those of earlier ones that are still there
 */
public record Rollout(Workload workload, Instant began, List<Pod> fresh, List<Pod> old) {
  /** The controllers, the kubelets and the API server each have their own clock. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  /** A Deployment's default progress deadline, and five minutes for others to report it. */
  private static final Duration NEAR = Duration.ofMinutes(15);

  private static final Pattern REPLICA_SET = Pattern.compile("\"[a-z0-9.-]*-([a-z0-9]+)\"");

  private static final Map<Input, Input> PODS_OF =
      Map.of(
          Input.CONTROL_PLANE_DEPLOYMENTS, Input.CONTROL_PLANE_PODS,
          Input.CONTROL_PLANE_STATEFUL_SETS, Input.CONTROL_PLANE_PODS,
          Input.OPERATOR_DEPLOYMENTS, Input.OPERATOR_PODS,
          Input.ROUTER_DEPLOYMENTS, Input.ROUTER_PODS);

  /** Of the control plane, the HyperShift operator and the routers. */
  public static List<Rollout> allIn(Cluster cluster) {
    return in(cluster, any -> true).toList();
  }

  /** The evidence that trouble with a workload, its pod or its IngressController began with one. */
  public static Optional<String> behind(
      Cluster cluster, Resource subject, Optional<Instant> since) {
    return in(cluster, workload -> runs(workload, subject))
        .filter(rollout -> rollout.wasFollowedBy(since))
        .findFirst()
        .map(
            rollout ->
                SafeText.clip(
                    "It began with the rollout of %s at %s, to %s"
                        .formatted(rollout.workload.name(), rollout.began, rollout.describe()),
                    1_000));
  }

  public String describe() {
    Revision wanted = Revision.of(workload.resource());
    // The template of one that is paused, or was changed just now, is not what its pods run.
    Map<String, String> images =
        fresh.isEmpty() || (workload.resource().isObserved() && !workload.isPaused())
            ? wanted.images()
            : Revision.of(fresh.get(0).resource()).images();
    return new Revision(wanted.number(), images, wanted.changeCause())
        .describe(old.stream().findFirst().map(pod -> Revision.of(pod.resource())));
  }

  private static Stream<Rollout> in(Cluster cluster, Predicate<Workload> wanted) {
    return PODS_OF.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .flatMap(
            inputs ->
                cluster.ifSeen(inputs.getKey()).stream()
                    .map(Workload::new)
                    .filter(wanted)
                    .filter(any -> cluster.has(inputs.getValue()))
                    .flatMap(each -> of(each, cluster.all(inputs.getValue(), Pod::new)).stream()));
  }

  private static boolean runs(Workload workload, Resource subject) {
    if (Kind.INGRESS_CONTROLLER.is(subject.ref())) {
      return workload.resource().api() == subject.api()
          && workload.resource().namespace().equals(Input.ROUTER_DEPLOYMENTS.namespace())
          && workload.name().equals(IngressController.deploymentOf(subject.name()));
    }
    return Kind.POD.is(subject.ref())
        ? workload.owns(new Pod(subject))
        : workload.resource().ref().equals(subject.ref());
  }

  private static Optional<Rollout> of(Workload workload, List<Pod> all) {
    List<Pod> pods = all.stream().filter(pod -> workload.owns(pod) && !pod.isFinished()).toList();
    String hash = presentHash(workload, pods);
    Map<Boolean, List<Pod>> byRevision =
        pods.stream().collect(Collectors.partitioningBy(pod -> pod.templateHash().equals(hash)));
    List<Pod> fresh = byRevision.getOrDefault(true, List.of());
    List<Pod> old = byRevision.getOrDefault(false, List.of());
    Optional<Instant> firstPod =
        fresh.stream().flatMap(pod -> pod.resource().created().stream()).min(Instant::compareTo);
    Optional<Instant> progress = lastProgress(workload);
    boolean isMidway = !old.isEmpty() || isBetweenRevisions(workload);
    // A pod that is younger than the rollout's last step replaced another, as after a drain.
    Optional<Instant> began =
        fresh.isEmpty()
            ? progress.filter(any -> workload.creationFailure().isPresent())
            : firstPod.filter(
                made ->
                    progress
                        .map(last -> !made.isAfter(last.plus(SKEW)))
                        .orElseGet(() -> isMidway || workload.isInRollout()));
    return began
        .filter(time -> isMidway || isLaterRevision(workload, time))
        .map(time -> new Rollout(workload, time, fresh, old));
  }

  private static boolean isBetweenRevisions(Workload statefulSet) {
    JsonNode status = statefulSet.resource().json().path("status");
    return status.has("currentRevision")
        && !Json.text(status, "/currentRevision").equals(Json.text(status, "/updateRevision"));
  }

  /** The first is its install. */
  private static boolean isLaterRevision(Workload workload, Instant began) {
    Revision revision = Revision.of(workload.resource());
    return revision.number().isEmpty()
        ? !revision.changeCause().isEmpty()
            && workload.resource().created().filter(began.minus(SKEW)::isAfter).isPresent()
        : !revision.number().equals("1");
  }

  /** As its controller says, or else that of its newest pod. */
  public static String presentHash(Workload workload, List<Pod> pods) {
    return workload
        .resource()
        .condition("Progressing")
        .map(said -> REPLICA_SET.matcher(said.message()))
        .filter(Matcher::find)
        .map(name -> name.group(1))
        .or(
            () ->
                Optional.of(Json.text(workload.resource().json(), "/status/updateRevision"))
                    .filter(name -> !name.isEmpty()))
        .or(
            () ->
                pods.stream()
                    .max(Comparator.comparing(pod -> pod.resource().created().orElse(Instant.MIN)))
                    .map(Pod::templateHash))
        .orElse("");
  }

  /** When a Deployment's controller last wrote of its rollout. */
  private static Optional<Instant> lastProgress(Workload workload) {
    return Json.list(workload.resource().json(), "/status/conditions").stream()
        .filter(condition -> Json.text(condition, "/type").equals("Progressing"))
        .flatMap(condition -> Json.time(condition, "/lastUpdateTime").stream())
        .findFirst();
  }

  /** Not if an older pod was failing before it, or if the same revision works beside the fault. */
  private boolean wasFollowedBy(Optional<Instant> since) {
    List<Pod> failing = fresh.stream().filter(pod -> !pod.isReady()).toList();
    Instant earliest = began.minus(SKEW);
    boolean wasBroken =
        old.stream()
            .anyMatch(
                pod -> !pod.isReady() && pod.readySince().filter(earliest::isAfter).isPresent());
    boolean works =
        failing.size() < fresh.size() && failing.stream().anyMatch(pod -> !pod.isUnschedulable());
    List<Instant> failures = failing.stream().flatMap(pod -> pod.readySince().stream()).toList();
    return !wasBroken
        && !works
        && since
            .or(() -> failures.stream().min(Instant::compareTo))
            // A new pod cannot have failed before it was made, whatever its node's clock says.
            .filter(time -> !time.isBefore(earliest) || failures.contains(time))
            .filter(time -> !time.isAfter(began.plus(NEAR)))
            .isPresent();
  }
}
