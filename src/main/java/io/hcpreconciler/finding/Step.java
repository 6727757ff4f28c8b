package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.hcpreconciler.objects.CertificateRequest;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Owner;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One change to one object. A remedy's steps are carried out in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "action")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Patch.class, name = "patch"),
  @JsonSubTypes.Type(value = Step.Evict.class, name = "evict"),
  @JsonSubTypes.Type(value = Step.Delete.class, name = "delete"),
  @JsonSubTypes.Type(value = Step.Approve.class, name = "approve")
})
public sealed interface Step {
  ObjectRef object();

  /** As a report's {@code action} has it. */
  String verb();

  /** The flag without which only a review permits it. Empty if its remedy's mode decides. */
  Optional<String> flag();

  /** For what only a patch has: a diff and a file. */
  Optional<Patch> asPatch();

  <T> T match(Cases<T> cases);

  /** Such as "evict Pod clusters-a/router-1". */
  default String describe() {
    return verb() + " " + object().display();
  }

  static String describe(List<Step> steps) {
    return steps.stream().map(Step::describe).collect(Collectors.joining(", "));
  }

  /** How many writes it may come to, with the one that follows from it. */
  default int mostWrites() {
    return 1;
  }

  static int mostWrites(List<Step> steps) {
    return steps.stream().mapToInt(each -> each.mostWrites()).sum();
  }

  /** Something for each kind of step, so that the compiler names one that is forgotten. */
  interface Cases<T> {
    T patch(Patch step);

    T evict(Evict step);

    T delete(Delete step);

    T approve(Approve step);
  }

  /**
   * A JSON patch, with {@code test} operations on what it relies on.
   *
   * @param file where the patch is written, relative to the output folder
   * @param owner the tool that would put the object back, in whose source the patch belongs
   */
  record Patch(ObjectRef object, String file, List<PatchOp> patch, @Nullable Owner owner)
      implements Step {
    public Patch(ObjectRef object, String file, List<PatchOp> patch) {
      this(object, file, patch, null);
    }

    /** As a rule proposes it; the file is named once the finding has a fingerprint. */
    public Patch(Resource target, List<PatchOp> patch) {
      this(target.ref(), "", patch, Owner.of(target).orElse(null));
    }

    public Patch withFile(String named) {
      return new Patch(object, named, patch, owner);
    }

    @Override
    public String verb() {
      return "patch";
    }

    @Override
    public Optional<String> flag() {
      return Optional.empty();
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.of(this);
    }

    @Override
    public <T> T match(Cases<T> cases) {
      return cases.patch(this);
    }
  }

  /** The eviction of one pod, and not of a later one with the same name. */
  record Evict(ObjectRef object, String uid) implements Step {
    @Override
    public String verb() {
      return "evict";
    }

    @Override
    public Optional<String> flag() {
      return Optional.empty();
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.empty();
    }

    @Override
    public <T> T match(Cases<T> cases) {
      return cases.evict(this);
    }
  }

  /** The deletion of a Failed Machine, or of an unready pod whose eviction a budget refuses. */
  record Delete(ObjectRef object, String uid) implements Step {
    public static final String FLAG = "--delete-unready";

    @Override
    public String verb() {
      return "delete";
    }

    @Override
    public Optional<String> flag() {
      return Optional.of(FLAG).filter(any -> Kind.POD.is(object));
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.empty();
    }

    @Override
    public <T> T match(Cases<T> cases) {
      return cases.delete(this);
    }
  }

  /**
   * The approval of one CertificateSigningRequest of a node.
   *
   * @param serving whether it is for the kubelet's serving certificate, which follows its client
   *     one
   */
  record Approve(ObjectRef object, String uid, String node, boolean serving) implements Step {
    public Approve(CertificateRequest request) {
      this(
          request.resource().ref(),
          request.resource().uid(),
          request.nodeName(),
          request.isForServing());
    }

    @Override
    public String verb() {
      return "approve";
    }

    @Override
    public Optional<String> flag() {
      return Optional.empty();
    }

    @Override
    public Optional<Patch> asPatch() {
      return Optional.empty();
    }

    @Override
    public int mostWrites() {
      return serving ? 1 : 2;
    }

    @Override
    public <T> T match(Cases<T> cases) {
      return cases.approve(this);
    }
  }
}
