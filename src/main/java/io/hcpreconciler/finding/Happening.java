package io.hcpreconciler.finding;

import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.SafeText;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One line of the timeline.
 *
 * @param what on one line, and without credentials
 */
public record Happening(Instant time, ObjectRef object, String what) {
  /** How the line of a cause's beginning starts. */
  public static final String ONSET = "Fault began: ";

  private static final int LONGEST = 600;

  public Happening {
    time = time.truncatedTo(ChronoUnit.SECONDS);
    what = SafeText.clip(SafeText.oneLine(SafeText.withoutCredentials(what)).strip(), LONGEST);
  }

  /** None, if its time is not known. */
  public static Stream<Happening> at(Optional<Instant> time, Resource object, String what) {
    return time.stream().map(known -> new Happening(known, object.ref(), what));
  }
}
