package io.hcpreconciler.finding;

import io.hcpreconciler.objects.ObjectRef;
import java.util.List;
import java.util.stream.Stream;

/**
 * Steps that are sent together. The next stage begins once these goals are met, and its own
 * precondition holds on a new snapshot.
 */
public record Stage(List<Step> steps, List<Goal> until) {
  /** As a remedy stores it, beside all its steps: how many of those are this stage's. */
  public record Stored(int steps, List<Goal> until) {}

  public Stage(Step step, Goal until) {
    this(List.of(step), List.of(until));
  }

  /** The first step alone, and the rest once the object has one more replica ready than now. */
  public static List<Stage> oneFirst(List<Step> steps, ObjectRef object, int readyNow) {
    return Stream.of(
            new Stage(steps.get(0), Goal.ready(object, readyNow + 1)),
            new Stage(
                steps.subList(1, steps.size()),
                List.of(Goal.ready(object, readyNow + steps.size()))))
        .filter(stage -> !stage.steps.isEmpty())
        .toList();
  }

  public static List<Step> stepsOf(List<Stage> stages) {
    return stages.stream().flatMap(stage -> stage.steps.stream()).toList();
  }
}
