package io.hcpreconciler.store;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.SafeText;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one remedy, as the journal has it.
 *
 * @param ending null while it is under way, or was interrupted
 * @param changes in the order of sending, with those that took others back
 */
public record RemedyAttempt(
    long id, long run, Intake intake, @Nullable Ending ending, List<Change> changes) {
  /**
   * All that another run needs to finish it.
   *
   * @param readyBefore how many replicas each watched object had ready
   * @param attempts those on the finding's object that count towards the limit; this is the last
   * @param oldRun how long the crashing containers of the pods to replace last ran, if any did
   * @param canaries the checks that passed before the first write, and must go on passing
   */
  public record Intake(
      ClusterId cluster,
      String clusterUid,
      Finding finding,
      List<Finding> symptoms,
      Map<String, Integer> readyBefore,
      List<Instant> attempts,
      @Nullable Duration oldRun,
      List<Goal> canaries) {
    public Intake {
      canaries = canaries == null ? List.of() : List.copyOf(canaries);
    }

    public Remedy remedy() {
      return Objects.requireNonNull(finding.remedy());
    }

    public Instant startedAt() {
      return attempts.get(attempts.size() - 1);
    }
  }

  /**
   * What came of it.
   *
   * @param lingering the fingerprints of the symptoms that outlived a cure
   */
  public record Ending(
      Remedy.Outcome outcome, String reason, boolean givenUp, List<String> lingering) {
    public Ending {
      reason = SafeText.withoutCredentials(reason);
    }

    public static Ending of(Remedy.Outcome outcome, String reason) {
      return new Ending(outcome, reason, false, List.of());
    }
  }

  /** The writes with this purpose that happened, or may have. */
  public List<Change> sent(Change.Purpose purpose) {
    return changes.stream().filter(c -> c.counts() && c.purpose() == purpose).toList();
  }

  public boolean hasWritten() {
    return changes.stream().anyMatch(Change::counts);
  }

  /** The remedy's patches that nothing has taken back, newest first. */
  public List<Change> standingPatches() {
    Set<ObjectRef> reverted =
        changes.stream()
            .filter(c -> c.counts() && c.purpose() != Change.Purpose.REMEDY)
            .map(c -> c.step().object())
            .collect(Collectors.toSet());
    return sent(Change.Purpose.REMEDY).stream()
        .filter(c -> c.step().asPatch().isPresent() && !reverted.contains(c.step().object()))
        .sorted(Comparator.comparing(Change::id).reversed())
        .toList();
  }
}
