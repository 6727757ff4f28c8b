package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a source learned about one input. */
public sealed interface Reading {
  /** The complete list, which may be empty. */
  record Seen(List<Resource> resources) implements Reading {
    /** Sorts, so that findings do not depend on the order of files or of a server's reply. */
    public Seen {
      resources =
          resources.stream()
              .sorted(Comparator.comparing(Resource::namespace).thenComparing(Resource::name))
              .toList();
    }
  }

  /**
   * Not read, because nothing that was read points at a fault there. It holds no objects, and only
   * a rule that has declared so takes it for health.
   */
  record Skipped() implements Reading {}

  /** Not there to be read, such as a guest that does not exist yet. Its rules are unchecked. */
  record Absent(String reason) implements Reading {}

  /** Should have been readable. Its rules are unchecked, and the cluster is incomplete. */
  record Failed(String reason) implements Reading {}

  /** Why there are no objects, unless they were seen. */
  default Optional<String> whyUnseen() {
    if (this instanceof Absent absent) {
      return Optional.of(absent.reason);
    }
    return this instanceof Skipped ? Optional.of("it looked healthy, and was not read") : failure();
  }

  default Optional<String> failure() {
    return this instanceof Failed failed ? Optional.of(failed.reason) : Optional.empty();
  }
}
