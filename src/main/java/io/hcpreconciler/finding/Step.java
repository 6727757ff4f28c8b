package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import java.util.List;
import java.util.Optional;

/** One change to one object. A remedy's steps are carried out in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "action")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Patch.class, name = "patch"),
  @JsonSubTypes.Type(value = Step.Evict.class, name = "evict")
})
public sealed interface Step {
  ObjectRef object();

  /** As a report's {@code action} has it. */
  String verb();

  /** For what only a patch has: a diff, a file and an inverse. */
  Optional<Patch> asPatch();

  /** Such as "evict Pod clusters-a/router-1". */
  default String describe() {
    return verb() + " " + object().display();
  }

  /**
   * A JSON patch, with {@code test} operations on what it relies on.
   *
   * @param file where the patch is written, relative to the output folder
   */
  record Patch(ObjectRef object, String file, List<PatchOp> patch) implements Step {
    /** As a rule proposes it; the file is named once the finding has a fingerprint. */
    public Patch(Resource target, List<PatchOp> patch) {
      this(target.ref(), "", patch);
    }

    @Override
    public String verb() {
      return "patch";
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.of(this);
    }
  }

  /** The eviction of one pod, and not of a later one with the same name. */
  record Evict(ObjectRef object, String uid) implements Step {
    @Override
    public String verb() {
      return "evict";
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.empty();
    }
  }
}
