package io.hcpreconciler.runners;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Plays an EventListener's part for one installed Trigger, with a real CEL interpreter. */
final class Trigger {
  /** What the Secret of the docs holds. */
  static final String AUTHORIZATION = "Bearer s3cret";

  private static final MapType JSON = MapType.create(SimpleType.STRING, SimpleType.DYN);
  private static final Cel CEL =
      CelFactory.plannerCelBuilder()
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addVar("body", JSON)
          .addVar("header", JSON)
          .addVar("extensions", JSON)
          .addFunctionDeclarations(
              CelFunctionDecl.newFunctionDeclaration(
                  "canonical",
                  CelOverloadDecl.newMemberOverload(
                      "canonical", SimpleType.STRING, JSON, SimpleType.STRING)),
              CelFunctionDecl.newFunctionDeclaration(
                  "compareSecret",
                  CelOverloadDecl.newMemberOverload(
                      "compareSecret",
                      SimpleType.BOOL,
                      SimpleType.STRING,
                      SimpleType.STRING,
                      SimpleType.STRING)))
          .addFunctionBindings(
              CelFunctionBinding.from(
                  "canonical",
                  List.of(Map.class, String.class),
                  given -> ((Map<?, ?>) given[0]).get(given[1])),
              CelFunctionBinding.from(
                  "compareSecret",
                  List.of(String.class, String.class, String.class),
                  given ->
                      List.of(given)
                          .equals(
                              List.of(AUTHORIZATION, "authorization", "hcp-reconciler-trigger"))))
          .build();

  private final JsonNode spec;

  Trigger(ControlPlane plane, String name) {
    spec =
        plane
            .get(new Kind("triggers.tekton.dev/v1beta1", "Trigger"), PodProcess.NAMESPACE, name)
            .get("spec");
  }

  /** The run that a request starts, if it passes the filters. */
  Optional<ObjectNode> post(String authorization, JsonNode body) {
    Map<String, Object> extensions = new HashMap<>();
    Map<String, Object> event =
        Map.of(
            "header", Map.of("Authorization", authorization),
            "body", Manifests.JSON.convertValue(body, Object.class),
            "extensions", extensions);
    for (JsonNode interceptor : spec.path("interceptors")) {
      for (JsonNode param : interceptor.path("params")) {
        JsonNode value = param.get("value");
        if (param.path("name").asString().equals("overlays")) {
          value.forEach(
              each ->
                  extensions.put(each.path("key").asString(), eval(each.get("expression"), event)));
        } else if (eval(value, event).equals(false)) {
          return Optional.empty();
        }
      }
    }
    String template = spec.at("/template/spec/resourcetemplates/0").toString();
    for (JsonNode binding : spec.path("bindings")) {
      String path =
          "/" + binding.path("value").asString().replaceAll("[$()]", "").replace('.', '/');
      template =
          template.replace(
              "$(tt.params." + binding.path("name").asString() + ")",
              Manifests.JSON.valueToTree(event).requiredAt(path).asString());
    }
    ObjectNode run = Manifests.parse(template);
    run.withObject("/metadata").put("namespace", PodProcess.NAMESPACE);
    return Optional.of(run);
  }

  private static Object eval(JsonNode expression, Map<String, Object> event) {
    try {
      return CEL.createProgram(CEL.compile(expression.asString()).getAst()).eval(event);
    } catch (CelValidationException | CelEvaluationException e) {
      throw new AssertionError(e);
    }
  }
}
