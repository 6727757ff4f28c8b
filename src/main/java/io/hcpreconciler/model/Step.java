package io.hcpreconciler.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** One change to one object. A remedy's steps are carried out in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "action")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Patch.class, name = "patch"),
  @JsonSubTypes.Type(value = Step.Evict.class, name = "evict")
})
public sealed interface Step {
  ObjectRef object();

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
  }

  /** The eviction of one pod, and not of a later one with the same name. */
  record Evict(ObjectRef object, String uid) implements Step {}
}
