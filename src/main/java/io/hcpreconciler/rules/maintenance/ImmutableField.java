package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.CelProgram;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A change that the API server would refuse, by the rules of its own CRD. */
record ImmutableField(ClusterChange change) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/immutable-field",
              "A manifest changes a field that the API server holds immutable")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.HOSTED_CLUSTER_DEFINITION, Input.NODE_POOL_DEFINITION);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return change.edits().stream()
        .filter(edit -> edit.alters("/spec") && CrdSchema.inputFor(edit.to()).isPresent())
        .flatMap(edit -> judge(edit.from().orElseThrow(), edit.to(), cluster));
  }

  private static Stream<Verdict> judge(Resource old, Resource next, Cluster cluster) {
    Optional<CrdSchema> schema = CrdSchema.of(cluster, next);
    if (schema.isEmpty()) {
      return Stream.of(
          new Verdict.Unsure(
              "only the CRD of "
                  + next.kind()
                  + " says which fields are immutable, and it was not seen"));
    }
    Map<String, Verdict> byField = new LinkedHashMap<>();
    for (CrdSchema.Transition each : schema.get().transitions(old.json(), next.json()).toList()) {
      try {
        if (!each.isAllowed()) {
          byField.putIfAbsent(each.field(), problem(old, next, each));
        }
      } catch (CelProgram.Undecided e) {
        byField.put(
            each.rule(),
            new Verdict.Unsure(
                "the CRD's rule `%s` cannot be judged: %s".formatted(each.rule(), e.getMessage())));
      }
    }
    return byField.values().stream();
  }

  private static Problem problem(Resource old, Resource next, CrdSchema.Transition refused) {
    String field = refused.field();
    String name = field.substring(1).replace('/', '.');
    return Problem.error(
            RULE,
            next,
            "The API server would refuse to change %s of %s %s"
                .formatted(name, next.kind(), next.name()))
        .detail(field)
        .field(field)
        .evidence("Now: " + shown(old.json().at(field)))
        .evidence("In the manifest: " + shown(next.json().at(field)))
        .evidence("Its CRD says: " + refused.validation().path("message").asString(refused.rule()))
        .otherwise(
            "Leave " + name + " as it is",
            "Nothing else in the object is applied until then. Only a new "
                + next.kind()
                + " can have another value.");
  }

  private static String shown(JsonNode value) {
    return value.isMissingNode()
        ? "not set"
        : value.isValueNode() ? value.asString() : value.toString();
  }
}
