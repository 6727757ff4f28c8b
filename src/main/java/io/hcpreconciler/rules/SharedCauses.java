package io.hcpreconciler.rules;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import java.util.List;
import java.util.Optional;

/** The things on a management cluster that can break several hosted clusters at once. */
public final class SharedCauses {
  private SharedCauses() {}

  /** The state completes "Management node hub-1". */
  public static Optional<SharedCause> node(
      String name, Optional<Resource> node, String state, String summary, String... instructions) {
    // Two management clusters in one folder can have nodes of one name.
    return of(
        "node " + name + " " + node.map(Resource::uid).orElse(""),
        Kind.NODE.ref(Api.MANAGEMENT, "", name),
        "Management node " + name + " " + state,
        summary,
        instructions);
  }

  /** The name is "" for a default one that does not exist. */
  public static Optional<SharedCause> storageClass(
      String name, String message, String summary, String... instructions) {
    return of(
        "storageclass " + name,
        Kind.STORAGE_CLASS.ref(Api.MANAGEMENT, "", name.isEmpty() ? "(default)" : name),
        message,
        summary,
        instructions);
  }

  public static Optional<SharedCause> of(
      String key, ObjectRef object, String message, String summary, String... instructions) {
    return Optional.of(
        new SharedCause(key, object, message, Remedy.manual(summary, List.of(instructions))));
  }
}
