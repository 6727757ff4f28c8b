package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Window;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.BackupPause;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides from a fresh snapshot whether a cluster may be changed. It reads nothing itself. */
public record Gate(Rails rails, Cluster cluster) {
  static final String HANDS_OFF = "hcp-reconciler.io/hands-off";

  /** The input with the object that stands for the whole cluster. */
  public static Input rootOf(Cluster cluster) {
    return cluster.id().isHosted() ? Input.HOSTED_CLUSTER : Input.INFRASTRUCTURE;
  }

  /** For the first write of a remedy. */
  public Optional<Refusal> admit(Finding finding) {
    return handsOff(finding, finding.steps())
        .or(this::outsideWindows)
        .or(() -> unwatchable(finding));
  }

  /** For every write, a rollback's too. */
  public Optional<Refusal> handsOff(Finding finding, List<Step> steps) {
    Optional<Resource> root = cluster.ifSeen(rootOf(cluster)).stream().findFirst();
    if (root.isEmpty() || cluster.uid().isEmpty()) {
      return Optional.of(
          Refusal.blocked(
              "the cluster's own object was not seen, so it may be paused or opted out"));
    }
    Stream<Resource> involved =
        Stream.of(
                Stream.of(finding.object()),
                Goals.objectsOf(finding),
                steps.stream().map(Step::object))
            .flatMap(objects -> objects)
            .flatMap(object -> cluster.find(object).stream());
    return Stream.concat(root.stream(), involved)
        .flatMap(
            object ->
                objection(object, steps).map(why -> object.ref().display() + " " + why).stream())
        .findFirst()
        .map(Refusal::blocked);
  }

  private Optional<String> objection(Resource object, List<Step> steps) {
    if (object.isBeingDeleted()) {
      return Optional.of("is being deleted");
    } else if (new HostedCluster(object).isPaused(cluster.now()) && !resumes(steps, object)) {
      // A NodePool has the same field.
      return Optional.of("is paused (spec.pausedUntil)");
    } else if (isOptedOut(object)) {
      return Optional.of("is opted out by the annotation " + HANDS_OFF);
    }
    return Optional.empty();
  }

  private static boolean resumes(List<Step> steps, Resource object) {
    return new BackupPause(object).isThePlugins()
        && steps.stream()
            .flatMap(step -> step.asPatch().stream())
            .anyMatch(
                step ->
                    step.object().equals(object.ref())
                        && step.patch().contains(PatchOp.remove(HostedCluster.PAUSE)));
  }

  static boolean isOptedOut(Resource object) {
    return !object.annotations().getOrDefault(HANDS_OFF, "false").equalsIgnoreCase("false");
  }

  private Optional<Refusal> outsideWindows() {
    return rails.windows().isEmpty()
            || rails.windows().stream().anyMatch(window -> window.isOpen(cluster.now()))
        ? Optional.empty()
        : Optional.of(
            Refusal.blocked(
                "outside the maintenance windows: "
                    + rails.windows().stream()
                        .map(Window::text)
                        .collect(Collectors.joining("; "))));
  }

  private static Optional<Refusal> unwatchable(Finding finding) {
    return !Goals.objectsOf(finding).allMatch(Readiness::isKnown)
        ? Optional.of(
            Refusal.blocked(
                "the pod's Deployment or StatefulSet was not seen, so its attempts cannot be counted"))
        : Optional.empty();
  }
}
