package io.hcpreconciler.rules.publishing;

import static io.hcpreconciler.objects.PublishedService.NODE_PORT;
import static io.hcpreconciler.objects.PublishedService.ROUTE;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The publishing matrix as a ValidatingAdmissionPolicy, for the management cluster to enforce. */
public final class AdmissionPolicy {
  private static final String NAME = "hcp-reconciler-publishing";

  private static final String PLATFORM =
      ("variables.type == 'IBMCloud' ? '%s' : variables.type != 'Azure' ? '%s'"
              + " : object.spec.?platform.?azure.?azureAuthenticationConfig"
              + ".?azureAuthenticationConfigType.orValue('') == 'WorkloadIdentities' ? '%s' : '%s'")
          .formatted(
              Matrix.Variant.IBM_CLOUD,
              Matrix.Variant.OTHER,
              Matrix.Variant.SELF_MANAGED_AZURE,
              Matrix.Variant.MANAGED_AZURE);

  private AdmissionPolicy() {}

  /** The policy, and the binding that puts it in force. */
  public static List<JsonNode> manifests() {
    return List.of(policy(), binding());
  }

  private static ObjectNode policy() {
    ObjectNode policy = manifest("ValidatingAdmissionPolicy");
    ObjectNode spec = policy.putObject("spec").put("failurePolicy", "Fail");
    ObjectNode match = spec.putObject("matchConstraints").putArray("resourceRules").addObject();
    match.putArray("apiGroups").add(Kind.HOSTED_CLUSTER.group());
    match.putArray("apiVersions").add("*");
    // A cluster that exists cannot change its services, and must still be able to shed finalizers.
    match.putArray("operations").add("CREATE");
    match.putArray("resources").add(Kind.HOSTED_CLUSTER.plural());

    ArrayNode variables = spec.putArray("variables");
    define(variables, "type", "object.spec.?platform.?type.orValue('')");
    define(variables, "platform", PLATFORM);
    define(
        variables,
        "oidc",
        "object.spec.?configuration.?authentication.?type.orValue('') == 'OIDC'"
            + " && variables.type != 'Azure'");
    define(
        variables,
        "isPrivate",
        "'Private' in [object.spec.?platform.?aws.?endpointAccess.orValue(''),"
            + " object.spec.?platform.?gcp.?endpointAccess.orValue(''),"
            + " object.spec.?platform.?azure.?topology.orValue('')]");
    List<String> faults = new ArrayList<>();
    for (Matrix.Endpoint endpoint : Matrix.Endpoint.values()) {
      define(
          variables,
          endpoint.service,
          "object.spec.?services.orValue([]).filter(s, s.service == '%s').map(s, s.servicePublishingStrategy)"
              .formatted(endpoint.service));
      define(variables, "faultOf" + endpoint.service, fault(endpoint));
      faults.add("variables.faultOf" + endpoint.service);
    }
    define(variables, "faults", "[" + String.join(", ", faults) + "].filter(f, f != '')");

    // The API server reports only the first validation that fails, so one names every fault.
    spec.putArray("validations")
        .addObject()
        .put("expression", "size(variables.faults) == 0")
        .put("reason", "Invalid")
        .put("message", "HyperShift cannot publish the services in spec.services")
        .put(
            "messageExpression",
            "'this cluster would never finish installing: ' + variables.faults.join('; ')");
    return policy;
  }

  /** A CEL expression for what is wrong with one service's entry, or ''. */
  private static String fault(Matrix.Endpoint endpoint) {
    String service = endpoint.service;
    String strategy = "variables." + service + "[0]";
    List<String> cases = new ArrayList<>();
    if (endpoint.isReplacedByOidc()) {
      cases.add("variables.oidc ? ''");
    }
    List<Matrix.Variant> optional =
        Arrays.stream(Matrix.Variant.values()).filter(endpoint::isOptionalOn).toList();
    if (!optional.isEmpty()) {
      cases.add(
          "size(variables.%s) == 0 && variables.platform in %s ? ''"
              .formatted(service, list(optional)));
    }
    cases.add(
        "size(variables.%s) == 0 ? '%s is missing from spec.services'".formatted(service, service));
    for (Matrix.Row row : Matrix.ROWS) {
      if (row.endpoint() == endpoint) {
        cases.add(
            "variables.platform in %s && !(%s.type in %s) ? '%s cannot be published as ' + string(%s.type) + ', use %s'"
                .formatted(
                    list(row.platforms()),
                    strategy,
                    list(row.types()),
                    service,
                    strategy,
                    row.choices()));
      }
    }
    cases.add(requires(service, NODE_PORT, "nodePort.address"));
    if (endpoint.needsRouteHostname()) {
      cases.add("!variables.isPrivate && " + requires(service, ROUTE, "route.hostname"));
    }
    return String.join(" :\n", cases) + " :\n''";
  }

  private static String requires(String service, String type, String setting) {
    return "variables.%1$s[0].type == '%2$s' && variables.%1$s[0].?%3$s.orValue('') == '' ? '%1$s as %2$s needs %4$s'"
        .formatted(service, type, setting.replace(".", ".?"), setting);
  }

  private static ObjectNode binding() {
    ObjectNode binding = manifest("ValidatingAdmissionPolicyBinding");
    binding.putObject("spec").put("policyName", NAME).putArray("validationActions").add("Deny");
    return binding;
  }

  private static ObjectNode manifest(String kind) {
    ObjectNode manifest =
        Json.object().put("apiVersion", "admissionregistration.k8s.io/v1").put("kind", kind);
    manifest.putObject("metadata").put("name", NAME);
    return manifest;
  }

  private static void define(ArrayNode variables, String name, String expression) {
    variables.addObject().put("name", name).put("expression", expression);
  }

  private static String list(List<?> values) {
    return values.stream().map(v -> "'" + v + "'").collect(Collectors.joining(", ", "[", "]"));
  }
}
