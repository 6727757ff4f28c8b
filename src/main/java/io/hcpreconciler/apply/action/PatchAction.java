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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** A JSON patch of an object's spec. */
record PatchAction(Step.Patch step) implements Action {

  /** Adding a parent that the object lacks writes only what is put in it. */
  private static boolean isWritable(
      String path, @Nullable JsonNode value, Resource target, List<String> fields) {
    return fields.stream().anyMatch(field -> (path + "/").startsWith(field + "/"))
        || (value != null
            && value.isObject()
            && !value.isEmpty()
            && !Json.has(target.json(), path)
            && value.properties().stream()
                .allMatch(
                    each ->
                        isWritable(
                            path + "/" + Json.segment(each.getKey()),
                            each.getValue(),
                            target,
                            fields)));
  }

  @Override
  public Optional<Refusal> guard(ClusterApi api, Resource target, Writes allowed) throws Refused {
    String name = step.object().display();
    List<String> fields = allowed.fieldsOf(step.object());
    if (changes().isEmpty()
        || !changes().stream().allMatch(op -> isWritable(op.path(), op.value(), target, fields))) {
      return Writes.refuse(step);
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
    ArrayNode body = Json.array();
    body.addObject().put("op", "test").put("path", "/metadata/uid").put("value", write.uid());
    // A patch cannot test that a field is absent. The generation covers the whole spec.
    if (write.generation() != 0) {
      body.addObject()
          .put("op", "test")
          .put("path", "/metadata/generation")
          .put("value", write.generation());
    }
    // A Node has none, and none covers metadata. The server answers an old version with a conflict.
    if (write.generation() == 0
        || changes().stream().anyMatch(op -> op.path().startsWith("/metadata"))) {
      body.addObject()
          .put("op", "replace")
          .put("path", "/metadata/resourceVersion")
          .put("value", guarded.resourceVersion());
    }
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
    }
    Resource now = sameObject.get();
    boolean isUnchanged =
        write.generation() == 0
            ? write.fields().stream().allMatch(field -> field.reversed().isWrittenIn(now.json()))
            : now.generation() == write.generation();
    if (isUnchanged) {
      return Change.State.NOT_MADE;
    }
    return write.fields().stream().allMatch(field -> field.isWrittenIn(now.json()))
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
  public Optional<Step> inverse(Change.Write write, Resource now) {
    return Optional.of(
        new Step.Patch(step.object(), "", PatchedFields.restoring(write.fields(), now)));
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
  public boolean makesMachines() {
    return (Kind.MACHINE_SET.is(step.object()) || Kind.NODE_POOL.is(step.object()))
        && changes().stream().anyMatch(op -> op.path().matches("/spec/(replicas|autoScaling).*"));
  }

  @Override
  public boolean lowers(Resource target) {
    return makesMachines()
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
    return "kubectl %spatch %s --type=json -p %s%s"
        .formatted(
            kind.isNamespaced() ? "-n " + Shell.quote(object.namespaceOrEmpty()) + " " : "",
            Shell.quote(
                kind.plural()
                    + (kind.group().isEmpty() ? "" : "." + kind.group())
                    + "/"
                    + object.name()),
            Shell.quote(PatchOp.toJson(changes()).toString()),
            object.api() == Api.GUEST ? " # in the guest" : "");
  }

  private List<PatchOp> changes() {
    return step.patch().stream().filter(op -> !op.op().equals("test")).toList();
  }
}
