package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Resource;
import java.util.Comparator;
import java.util.List;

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

  /** Not there to be read, such as a guest that does not exist yet. Its rules are unchecked. */
  record Absent(String reason) implements Reading {}

  /** Should have been readable. Its rules are unchecked, and the cluster is incomplete. */
  record Failed(String reason) implements Reading {}
}
