package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.utils.ApiVersionUtil;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HiddenCredentials;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** A JSON patch of an object's spec. */
record PatchAction(Step.Patch step) implements Action {
  /** As docs/safety.md lists them. A patch may write these, and what lies below them. */
  private static List<String> writableFields(ObjectRef object) {
    return switch (object.knownKind()) {
      case INGRESS_CONTROLLER ->
          object.api() == Api.MANAGEMENT
              ? List.of("/spec/routeAdmission")
              : List.of("/spec/nodePlacement", "/spec/replicas");
      case MACHINE_SET -> List.of("/spec/replicas");
      case NODE_POOL -> List.of("/spec/replicas", "/spec/autoScaling/min");
      case HOSTED_CLUSTER -> List.of("/spec/services");
      default -> List.of();
    };
  }

  private boolean isWritable(PatchOp op) {
    return writableFields(step.object()).stream()
        .anyMatch(field -> (op.path() + "/").startsWith(field + "/"));
  }

  @Override
  public Optional<Refusal> guard(ClusterApi api, Resource target) throws Refused {
    String name = step.object().display();
    if (changes().isEmpty() || !changes().stream().allMatch(this::isWritable)) {
      return Optional.of(
          Refusal.blocked(
              "this patch of " + name + " is not among the writes that the job may make"));
    } else if (!HiddenCredentials.placesIn(PatchOp.toJson(changes())).isEmpty()) {
      return Optional.of(
          Refusal.blocked(
              "this patch of " + name + " would write " + SafeText.HIDDEN + " over a credential"));
    } else if (Projection.apply(step.patch(), target.json()).isEmpty()) {
      return Optional.of(Refusal.changed(step.object()));
    }
    return lowers(target) && Readiness.hasWorkers(api, target)
        ? Optional.of(
            Refusal.blocked(
                name + " has Running Machines, and lowering it would delete one of its own choice"))
        : Optional.empty();
  }

  @Override
  public Function<KubernetesClient, ?> request(
      Change.Write write, Resource guarded, boolean dryRun) {
    // A patch cannot test that a field is absent. The generation covers the whole spec.
    ArrayNode body = Json.array();
    body.addObject().put("op", "test").put("path", "/metadata/uid").put("value", write.uid());
    body.addObject()
        .put("op", "test")
        .put("path", "/metadata/generation")
        .put("value", write.generation());
    String patch = body.addAll(PatchOp.toJson(step.patch())).toString();
    Kind kind = step.object().knownKind();
    ResourceDefinitionContext definition =
        new ResourceDefinitionContext.Builder()
            .withGroup(kind.group())
            .withVersion(ApiVersionUtil.trimVersion(kind.apiVersion()))
            .withKind(kind.kind())
            .withPlural(kind.plural())
            .withNamespaced(kind.isNamespaced())
            .build();
    // Given only a name, fabric8 would read the object first.
    GenericKubernetesResource object = new GenericKubernetesResource();
    object.setMetadata(Requests.metadata(guarded));
    PatchContext how =
        new PatchContext.Builder()
            .withPatchType(PatchType.JSON)
            .withFieldManager(ClusterApi.FIELD_MANAGER)
            .withDryRun(Requests.dryRun(dryRun))
            .build();
    return client ->
        client.genericKubernetesResources(definition).resource(object).patch(how, patch);
  }

  @Override
  public List<Change.Field> fields(JsonNode before, JsonNode after) throws Refused {
    List<Change.Field> fields = PatchedFields.changedBy(changes(), before, after);
    JsonNode proven =
        Projection.apply(step.patch(), before).map(JsonNode.class::cast).orElse(before);
    for (Change.Field field : fields) {
      if (!field.isWrittenIn(proven)) {
        throw new Refused(
            Refusal.forAPerson(
                "the server's dry run shows that it would %s %s of %s: an admission webhook or policy owns that field"
                    .formatted(
                        Objects.equals(field.before(), field.after())
                            ? "put back"
                            : "store something else in",
                        field.path(),
                        step.object().display())));
      }
    }
    return fields;
  }

  @Override
  public Change.State fate(Change.Write write, Optional<Resource> sameObject) {
    if (sameObject.isEmpty()) {
      return Change.State.UNKNOWN;
    } else if (sameObject.get().generation() == write.generation()) {
      return Change.State.NOT_MADE;
    }
    return write.fields().stream().allMatch(field -> field.isWrittenIn(sameObject.get().json()))
        ? Change.State.MADE
        : Change.State.UNKNOWN;
  }

  @Override
  public ObjectRef watched(Finding finding) {
    return step.object();
  }

  /** Routers drain, and Machines boot, for much longer than a pod starts. */
  @Override
  public Duration patience() {
    return Duration.ofMinutes(20);
  }

  @Override
  public Optional<Step> inverse(Change.Write write) {
    return Optional.of(new Step.Patch(step.object(), "", PatchedFields.restoring(write.fields())));
  }

  /**
   * A move is proposed anew with each Machine that it adds, so only its finding can be confirmed.
   */
  @Override
  public Optional<Step> stillDue(List<Step> proposed) {
    return Optional.of(step);
  }

  @Override
  public boolean standsAlone() {
    return false;
  }

  @Override
  public boolean changesSpec() {
    return true;
  }

  @Override
  public boolean resizesPool() {
    return Kind.MACHINE_SET.is(step.object()) || Kind.NODE_POOL.is(step.object());
  }

  @Override
  public boolean lowers(Resource target) {
    return resizesPool()
        && Projection.apply(step.patch(), target.json())
            .filter(after -> Readiness.size(target.with(after)) < Readiness.size(target))
            .isPresent();
  }

  @Override
  public String pastTense() {
    return "patched";
  }

  @Override
  public String byHand() {
    ObjectRef object = step.object();
    Kind kind = object.knownKind();
    return "kubectl -n %s patch %s --type=json -p %s%s"
        .formatted(
            Shell.quote(object.namespaceOrEmpty()),
            Shell.quote(kind.plural() + "." + kind.group() + "/" + object.name()),
            Shell.quote(PatchOp.toJson(changes()).toString()),
            object.api() == Api.GUEST ? " # in the guest" : "");
  }

  private List<PatchOp> changes() {
    return step.patch().stream().filter(op -> !op.op().equals("test")).toList();
  }
}
