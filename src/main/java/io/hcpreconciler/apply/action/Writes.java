package io.hcpreconciler.apply.action;

import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.BackupPause;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import java.util.List;
import java.util.Optional;

/**
 * All that the job may write, as docs/reference/safety.md lists it. A named cure's writes are its
 * alone, so a rule that proposed one by mistake would be refused.
 */
public record Writes(Optional<CureName> cure) {
  public Writes(Finding finding) {
    this(finding.cure());
  }

  /** A patch may write these, and what lies below them. */
  List<String> fieldsOf(ObjectRef object) {
    return switch (object.knownKind()) {
      case INGRESS_CONTROLLER ->
          object.api() == Api.MANAGEMENT
              ? unnamed("/spec/routeAdmission")
              : unnamed("/spec/nodePlacement", "/spec/replicas");
      case MACHINE_SET -> unnamed("/spec/replicas");
      case NODE -> is(CureName.CORDON_NODE) ? List.of(Node.UNSCHEDULABLE) : List.of();
      case HOSTED_CLUSTER -> is(CureName.RESUME) ? BackupPause.FIELDS : unnamed("/spec/services");
      case NODE_POOL ->
          is(CureName.RESUME)
              ? BackupPause.FIELDS
              : is(CureName.NAME_STORAGE_CLASS)
                  ? List.of(NodePool.STORAGE_CLASS)
                  : unnamed("/spec/replicas", "/spec/autoScaling/min");
      default -> List.of();
    };
  }

  boolean evictsReadyPods() {
    return is(CureName.RESTART_COMPONENT) || is(CureName.UNBLOCK_ROLLOUT);
  }

  boolean deletes(ObjectRef object) {
    return Kind.POD.is(object)
        ? cure.isEmpty()
        : is(CureName.REPLACE_MACHINE) && (Kind.MACHINE.is(object) || Kind.POOL_MACHINE.is(object));
  }

  static Optional<Refusal> refuse(Step step) {
    return Optional.of(
        Refusal.blocked(
            "this %s of %s is not among the writes that the job may make"
                .formatted(
                    step instanceof Step.Delete ? "deletion" : step.verb(),
                    step.object().display())));
  }

  private boolean is(CureName name) {
    return cure.equals(Optional.of(name));
  }

  private List<String> unnamed(String... fields) {
    return cure.isEmpty() ? List.of(fields) : List.of();
  }
}
