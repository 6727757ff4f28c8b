package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.KebabCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What cures a finding.
 *
 * @param proof what the rules saw with the steps projected onto the snapshot, or why a restart will
 *     help
 * @param preconditions for steps that cannot be proven, such as an eviction: what held
 * @param instructions what a person must do, in order
 * @param reason why {@code outcome} is what it is
 * @param givenUp true once the attempts are used up, and the finding is handed to a person
 * @param unreviewed true where a run was held to a reviewed report that did not approve these
 *     steps, so that its own report does not pass for their review
 * @param cure its name, if it has one
 * @param command the line that carries it out; only a report that is written has it
 * @param stages none where all the steps go together
 */
public record Remedy(
    Mode mode,
    String summary,
    @Nullable String proof,
    @Nullable String risk,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> preconditions,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> instructions,
    List<Step> steps,
    @Nullable Recreate recreate,
    @Nullable Outcome outcome,
    @Nullable String reason,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean givenUp,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unreviewed,
    @Nullable CureName cure,
    @Nullable String command,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Stage.Stored> stages) {

  /** Who carries a remedy out. */
  public enum Mode implements KebabCase {
    AUTO,
    REVIEW,
    MANIFEST,
    MANUAL
  }

  /** What came of it in {@code apply}. */
  public enum Outcome implements KebabCase {
    CURED,
    NOT_CURED,
    ROLLED_BACK,
    STALE,
    BLOCKED,
    FAILED,
    DRY_RUN
  }

  /** A corrected manifest, for an object whose live spec cannot be changed. */
  public record Recreate(String file, String cost, JsonNode manifest) {}

  // A stored report leaves empty lists out.
  public Remedy {
    preconditions = preconditions == null ? List.of() : List.copyOf(preconditions);
    instructions = instructions == null ? List.of() : List.copyOf(instructions);
    steps = steps == null ? List.of() : List.copyOf(steps);
    stages = stages == null ? List.of() : List.copyOf(stages);
  }

  public static Remedy manual(String summary, List<String> instructions) {
    return unproven(Mode.MANUAL, summary, "", List.of(), instructions, List.of());
  }

  /** The risk may be "". */
  public static Remedy proven(
      Mode mode, String summary, String proof, String risk, List<Step> steps) {
    return unproven(mode, summary, risk, List.of(), List.of(), steps).withProof(proof);
  }

  public static Remedy unproven(
      Mode mode,
      String summary,
      String risk,
      List<String> preconditions,
      List<String> instructions,
      List<Step> steps) {
    return new Remedy(
        mode,
        summary,
        null,
        risk.isEmpty() ? null : risk,
        preconditions,
        instructions,
        steps,
        null,
        null,
        null,
        false,
        false,
        null,
        null,
        List.of());
  }

  /** The flags that its steps need, unless a report is reviewed. */
  public List<String> flags() {
    return steps.stream().flatMap(step -> step.flag().stream()).distinct().toList();
  }

  /**
   * Whether it needs --allow, unless a report is reviewed. A step's own flag covers no patch, no
   * named cure, and no restart that lacks its evidence.
   */
  public boolean needsAllow() {
    return mode != Mode.AUTO
        && (flags().isEmpty() || !patches().isEmpty() || cure != null || lacksEvidence());
  }

  /** Whether it removes pods, and nothing shows that new ones will fare better. */
  public boolean lacksEvidence() {
    return mode == Mode.REVIEW
        && proof == null
        && steps.stream().anyMatch(step -> Kind.POD.is(step.object()));
  }

  /** Its summary, and then its command or else what a person must do. */
  public List<String> inBrief() {
    return Stream.concat(
            Stream.of(summary), command == null ? instructions.stream() : Stream.of(command))
        .toList();
  }

  public List<Step.Patch> patches() {
    return steps.stream().flatMap(step -> step.asPatch().stream()).toList();
  }

  /** The stages that it declares, each with its steps. */
  public List<Stage> declaredStages() {
    List<Stage> all = new ArrayList<>();
    int first = 0;
    for (Stage.Stored stage : stages) {
      all.add(new Stage(steps.subList(first, first + stage.steps()), stage.until()));
      first += stage.steps();
    }
    return all;
  }

  /** With its steps divided as these stages divide them. */
  public Remedy inStages(List<Stage> all) {
    return changed(
        copy ->
            copy.stages =
                all.stream()
                    .map(each -> new Stage.Stored(each.steps().size(), each.until()))
                    .toList());
  }

  public Remedy named(CureName name) {
    return changed(copy -> copy.cure = name);
  }

  public Remedy withCommand(@Nullable String line) {
    return changed(copy -> copy.command = line);
  }

  public Remedy withoutInstructions() {
    return changed(copy -> copy.instructions = List.of());
  }

  public Remedy asUnreviewed() {
    return changed(copy -> copy.unreviewed = true);
  }

  public Remedy withProof(String evidence) {
    return changed(copy -> copy.proof = evidence);
  }

  public Remedy withRecreate(Recreate manifest) {
    return changed(copy -> copy.recreate = manifest);
  }

  public Remedy withOutcome(Outcome result, String why, boolean handedOver) {
    return changed(
        copy -> {
          copy.outcome = result;
          copy.reason = why;
          copy.givenUp = handedOver;
        });
  }

  private Remedy changed(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return new Remedy(
        mode,
        summary,
        copy.proof,
        risk,
        preconditions,
        copy.instructions,
        steps,
        copy.recreate,
        copy.outcome,
        copy.reason,
        copy.givenUp,
        copy.unreviewed,
        copy.cure,
        copy.command,
        copy.stages);
  }

  /** The components that are set after a remedy is made. */
  private final class Copy {
    @Nullable String proof = proof();
    List<String> instructions = instructions();

    @Nullable Recreate recreate = recreate();
    @Nullable Outcome outcome = outcome();
    @Nullable String reason = reason();
    boolean givenUp = givenUp();
    boolean unreviewed = unreviewed();
    @Nullable CureName cure = cure();
    @Nullable String command = command();
    List<Stage.Stored> stages = stages();
  }
}
