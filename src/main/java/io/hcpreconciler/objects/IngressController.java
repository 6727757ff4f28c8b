package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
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

  private static final String SPEC_WRITTEN = "specWrittenAt";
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

  /** Why the ingress operator cannot turn its selector into a pod's. */
  public List<String> selectorFlaws() {
    return Stream.concat(
            expressions().stream()
                .filter(each -> !isPlainLabel(each))
                .map(
                    each ->
                        "only In with one value is accepted, not: %s %s %s"
                            .formatted(
                                Json.text(each, "/key"),
                                Json.text(each, "/operator"),
                                Json.list(each, "/values").stream()
                                    .map(v -> Json.text(v, ""))
                                    .toList())),
            Selector.of(nodeSelector().orElse(Map.of())).flaws().stream())
        .toList();
  }

  /** What else the operator admits, and then cannot write a Deployment for. */
  public List<String> flaws() {
    List<String> flaws = new ArrayList<>();
    for (String field : List.of("routeSelector", "namespaceSelector")) {
      JsonNode selector = resource.json().path("spec").path(field);
      if (selector.isObject()) {
        Selector.ofLabelSelector(selector)
            .flaws()
            .forEach(flaw -> flaws.add("in spec." + field + ", " + flaw));
      }
    }
    tolerations().forEach(each -> Toleration.of(each).flaw().ifPresent(flaws::add));
    if (strategy().equals(HOST_NETWORK) && Set.copyOf(hostPorts()).size() < hostPorts().size()) {
      flaws.add("its HTTP, HTTPS and stats ports are not all different: " + hostPorts());
    }
    return flaws;
  }

  /** Why the operator would not admit its header buffers. */
  public Optional<String> bufferFlaw() {
    int whole = tuning("headerBufferBytes", 32768);
    int rewrite = tuning("headerBufferMaxRewriteBytes", 8192);
    return whole > rewrite
        ? Optional.empty()
        : Optional.of(
            "headerBufferBytes (%d) is not above headerBufferMaxRewriteBytes (%d)"
                .formatted(whole, rewrite));
  }

  /** Whether the operator has said anything of it. */
  public boolean hasStatus() {
    return Json.has(resource.json(), "/status/observedGeneration")
        || Json.has(resource.json(), "/status/conditions/0");
  }

  /** Whether it comes from a cluster, and is no mere manifest. */
  public boolean isStored() {
    return resource.created().isPresent()
        || Json.has(resource.json(), "/status/observedGeneration");
  }

  /** When its spec was last written, if its managedFields were there to tell. */
  public Optional<Instant> specWritten() {
    return Json.time(resource.json(), "/metadata/" + SPEC_WRITTEN);
  }

  /** Keeps that time under a name of our own, before the managedFields are dropped. */
  static void noteSpecWritten(ObjectNode json) {
    Edit.condensed(json, false)
        .valueStream()
        .flatMap(edit -> Json.time(edit, "/time").stream())
        .max(Instant::compareTo)
        .ifPresent(time -> json.withObjectProperty("metadata").put(SPEC_WRITTEN, time.toString()));
  }

  /** The ConfigMap with the authority of its clients' certificates. */
  public Optional<String> clientCa() {
    return Optional.of(Json.text(resource.json(), "/spec/clientTLS/clientCA/name"))
        .filter(name -> !name.isEmpty());
  }

  public boolean hasLogSidecar() {
    return Json.text(resource.json(), "/spec/logging/access/destination/type").equals("Container");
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

  private int tuning(String field, int fallback) {
    int value = Json.integer(resource.json(), "/spec/tuningOptions/" + field).orElse(0);
    return value == 0 ? fallback : value;
  }

  private List<JsonNode> expressions() {
    return Json.list(resource.json(), EXPRESSIONS);
  }

  private static boolean isPlainLabel(JsonNode expression) {
    return Json.text(expression, "/operator").equals("In")
        && Json.list(expression, "/values").size() == 1;
  }
}
