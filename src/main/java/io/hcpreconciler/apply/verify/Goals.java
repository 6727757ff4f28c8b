package io.hcpreconciler.apply.verify;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a remedy waits for: after each stage, and at its end. */
public final class Goals {
  private Goals() {}

  /** Where a remedy declares none, its steps go together, and what they are for must work. */
  public static List<Stage> stagesOf(Finding finding) {
    List<Stage> declared = Objects.requireNonNull(finding.remedy()).declaredStages();
    return declared.isEmpty()
        ? List.of(
            new Stage(
                finding.steps(),
                Action.of(finding).stream()
                    .map(each -> Goal.working(each.watched(finding)))
                    .toList()))
        : declared;
  }

  /**
   * What must be well for a cure: what the steps are for, and the routers that a patch makes room
   * for. Any other symptom may have a second cause, so it never decides on a cure or a rollback.
   */
  public static List<Goal> atTheEnd(Finding finding, List<Finding> symptoms) {
    boolean patches =
        finding.cure().isEmpty()
            && finding.steps().stream().anyMatch(step -> step.asPatch().isPresent());
    Stream<Finding> unplaced =
        symptoms.stream()
            .filter(symptom -> patches && RuleInfo.matches("placement", symptom.rule()));
    return Stream.concat(
            stagesOf(finding).stream().flatMap(stage -> stage.until().stream()).map(Goal::atTheEnd),
            Stream.concat(Stream.of(finding), unplaced)
                .map(Finding::object)
                .filter(Kind.INGRESS_CONTROLLER::is)
                .map(Goal::working))
        .distinct()
        .toList();
  }

  /** The same, with the canaries that must go on passing. */
  public static List<Goal> of(RemedyAttempt.Intake intake) {
    return Stream.concat(
            atTheEnd(intake.finding(), intake.symptoms()).stream(), intake.canaries().stream())
        .toList();
  }

  public static Stream<ObjectRef> objectsOf(Finding finding) {
    return atTheEnd(finding, List.of()).stream().map(Goal::object);
  }

  /** What one step was for. */
  public static Stream<ObjectRef> objectsOf(Finding finding, Step step) {
    return finding.cure().isEmpty() || step.asPatch().isPresent()
        ? Stream.of(Action.of(step).watched(finding))
        : stagesOf(finding).stream()
            .filter(stage -> stage.steps().contains(step))
            .flatMap(stage -> stage.until().stream())
            .map(Goal::object);
  }
}
