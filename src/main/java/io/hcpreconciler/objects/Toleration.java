package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A toleration as it is written, with the default operator filled in. */
public record Toleration(String key, String operator, String value, String effect, String seconds) {
  public static Toleration of(JsonNode json) {
    String operator = Json.text(json, "/operator");
    return new Toleration(
        Json.text(json, "/key"),
        operator.isEmpty() ? "Equal" : operator,
        Json.text(json, "/value"),
        Json.text(json, "/effect"),
        Json.text(json, "/tolerationSeconds"));
  }

  /** Why an API server would refuse a pod that has it. */
  Optional<String> flaw() {
    String flaw = null;
    if (!key.isEmpty() && !Selector.isKey(key)) {
      flaw = "has a key that no taint can have";
    } else if (!Set.of("Equal", "Exists", "Gt", "Lt").contains(operator)) {
      flaw = "has the unknown operator " + operator;
    } else if (operator.equals("Exists") && !value.isEmpty()) {
      flaw = "has both the operator Exists and a value";
    } else if (key.isEmpty() && !operator.equals("Exists")) {
      flaw = "needs a key or the operator Exists";
    } else if (operator.equals("Equal") && !Selector.isValue(value)) {
      flaw = "has a value that no taint can have";
    } else if (!Set.of("", "NoSchedule", "PreferNoSchedule", "NoExecute").contains(effect)) {
      flaw = "has the unknown effect " + effect;
    } else if (!seconds.isEmpty() && !effect.equals("NoExecute")) {
      flaw = "has tolerationSeconds without the effect NoExecute";
    }
    return Optional.ofNullable(flaw).map(each -> "the toleration of '" + key + "' " + each);
  }
}
