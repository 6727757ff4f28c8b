package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

/** An IngressController: what its routers are asked to be. */
public record IngressController(Resource resource) {
  public static final String PLACEMENT = "/spec/nodePlacement";
  public static final String SELECTOR = PLACEMENT + "/nodeSelector";
  public static final String REPLICAS = "/spec/replicas";
  public static final String STRATEGY = "/spec/endpointPublishingStrategy";

  /** On a router pod, its controller's name. */
  public static final String ROUTER_LABEL =
      "ingresscontroller.operator.openshift.io/deployment-ingresscontroller";

  public static final String HOST_NETWORK = "HostNetwork";
  public static final String LOAD_BALANCER = "LoadBalancerService";
  public static final String CERTIFICATE = "/spec/defaultCertificate";

  // The conditions that tell why traffic does not arrive.
  public static final String ADMITTED = "Admitted";
  public static final String LOAD_BALANCER_READY = "LoadBalancerReady";
  public static final String DNS_READY = "DNSReady";
  public static final String CANARY = "CanaryChecksSucceeding";

  private static final String ADMISSION = "/spec/routeAdmission";
  private static final String WILDCARDS_ALLOWED = "WildcardsAllowed";

  private static final String LABELS = SELECTOR + "/matchLabels";
  private static final String EXPRESSIONS = SELECTOR + "/matchExpressions";
  private static final String TOLERATIONS = PLACEMENT + "/tolerations";
  private static final String STRATEGY_IN_EFFECT = "/status/endpointPublishingStrategy";

  public String name() {
    return resource.name();
  }

  /** The node selector that the operator gives routers which have none of their own. */
  public static Map<String, String> defaultSelector(String role) {
    return Map.of("kubernetes.io/os", "linux", role, "");
  }

  public static String deploymentOf(String controller) {
    return "router-" + controller;
  }

  public boolean owns(Pod router) {
    return name().equals(router.resource().labels().get(ROUTER_LABEL));
  }

  public boolean isDefault() {
    return name().equals("default");
  }

  /** "" if neither the operator nor the spec has set one. */
  public String domain() {
    String inEffect = Json.text(resource.json(), "/status/domain");
    return inEffect.isEmpty() ? Json.text(resource.json(), "/spec/domain") : inEffect;
  }

  /** The Secret with its default certificate; "" where the operator generates one. */
  public String certificateSecret() {
    return Json.text(resource.json(), CERTIFICATE + "/name");
  }

  public boolean allowsWildcards() {
    return Json.text(resource.json(), ADMISSION + "/wildcardPolicy").equals(WILDCARDS_ALLOWED);
  }

  /** Keeps the rest of the admission policy. */
  public List<PatchOp> allowWildcards() {
    ObjectNode policy = Json.object().put("wildcardPolicy", WILDCARDS_ALLOWED);
    return Json.has(resource.json(), ADMISSION)
        ? List.of(
            PatchOp.test(resource, ADMISSION),
            PatchOp.add(ADMISSION + "/wildcardPolicy", policy.path("wildcardPolicy")))
        : List.of(PatchOp.add(ADMISSION, policy));
  }

  public OptionalInt replicas() {
    return Json.integer(resource.json(), REPLICAS);
  }

  /** Replaces the default selector wholly, so an empty one differs from none. */
  public Optional<Map<String, String>> nodeSelector() {
    if (!Json.has(resource.json(), SELECTOR)) {
      return Optional.empty();
    }
    Map<String, String> labels = new TreeMap<>(Json.strings(resource.json(), LABELS));
    expressions().stream()
        .filter(IngressController::isPlainLabel)
        .forEach(each -> labels.put(Json.text(each, "/key"), Json.text(each, "/values/0")));
    return Optional.of(labels);
  }

  /** The expressions that the ingress operator cannot turn into a pod's node selector. */
  public List<String> unusableExpressions() {
    return expressions().stream()
        .filter(each -> !isPlainLabel(each))
        .map(
            each ->
                "%s %s %s"
                    .formatted(
                        Json.text(each, "/key"),
                        Json.text(each, "/operator"),
                        Json.list(each, "/values").stream().map(v -> Json.text(v, "")).toList()))
        .toList();
  }

  public Optional<String> pinnedTo() {
    return nodeSelector().map(labels -> labels.get(Node.HOSTNAME));
  }

  public List<JsonNode> tolerations() {
    return Json.list(resource.json(), TOLERATIONS);
  }

  /** "" until the operator has chosen one. The status wins: the type cannot be changed. */
  public String strategy() {
    String inEffect = Json.text(resource.json(), STRATEGY_IN_EFFECT + "/type");
    return inEffect.isEmpty() ? Json.text(resource.json(), STRATEGY + "/type") : inEffect;
  }

  /**
   * Whether clients may connect to the routers' nodes, with no Service that follows the routers.
   */
  public boolean mayBeReachedAtNodes() {
    return !strategy().equals(LOAD_BALANCER) && !strategy().equals("Private");
  }

  /** The ports that a router binds if it is on the host network. */
  public List<Integer> hostPorts() {
    return List.of(port("httpPort", 80), port("httpsPort", 443), port("statsPort", 1936));
  }

  /** Drops the hostname and keeps the rest of the selector. With no rest, the default returns. */
  public List<PatchOp> unpin() {
    List<PatchOp> patch = guards();
    if (nodeSelector().orElseThrow().size() == 1) {
      patch.add(PatchOp.remove(SELECTOR));
      return patch;
    }
    if (Json.strings(resource.json(), LABELS).containsKey(Node.HOSTNAME)) {
      patch.add(PatchOp.remove(LABELS + "/" + Json.segment(Node.HOSTNAME)));
    }
    List<JsonNode> expressions = expressions();
    for (int i = expressions.size() - 1; i >= 0; i--) {
      if (Json.text(expressions.get(i), "/key").equals(Node.HOSTNAME)) {
        patch.add(PatchOp.remove(EXPRESSIONS + "/" + i));
      }
    }
    return patch;
  }

  public List<PatchOp> scaleTo(int replicas) {
    List<PatchOp> patch = guards();
    patch.add(PatchOp.add(REPLICAS, IntNode.valueOf(replicas)));
    return patch;
  }

  /** Adds a toleration for exactly each taint. The controller must have a node placement. */
  public List<PatchOp> tolerate(List<Node.Taint> taints) {
    ArrayNode all = Json.array().addAll(tolerations());
    for (Node.Taint taint : taints) {
      ObjectNode toleration = all.addObject().put("key", taint.key()).put("operator", "Equal");
      if (!taint.value().isEmpty()) {
        toleration.put("value", taint.value());
      }
      toleration.put("effect", taint.effect());
    }
    List<PatchOp> patch = guards();
    patch.add(PatchOp.add(TOLERATIONS, all));
    return patch;
  }

  /** Tests of the fields that a proof about placement has relied on. */
  private List<PatchOp> guards() {
    return Stream.of(PLACEMENT, REPLICAS, STRATEGY)
        .filter(path -> Json.has(resource.json(), path))
        .map(path -> PatchOp.test(resource, path))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private int port(String field, int fallback) {
    return Stream.of(STRATEGY, STRATEGY_IN_EFFECT)
        .map(
            strategy -> Json.integer(resource.json(), strategy + "/hostNetwork/" + field).orElse(0))
        .filter(port -> port > 0)
        .findFirst()
        .orElse(fallback);
  }

  private List<JsonNode> expressions() {
    return Json.list(resource.json(), EXPRESSIONS);
  }

  private static boolean isPlainLabel(JsonNode expression) {
    return Json.text(expression, "/operator").equals("In")
        && Json.list(expression, "/values").size() == 1;
  }
}
