package io.hcpreconciler.harness;

import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Deployment that the ingress operator makes of an admitted IngressController.
 *
 * @param onMasters whether the cluster's default placement is the control plane
 * @param single whether the topology of that placement is SingleReplica
 */
record RouterDeployment(JsonNode controller, boolean onMasters, boolean single) {
  private static final String PREFIX = "ingresscontroller.operator.openshift.io/";
  private static final String HASH_LABEL = PREFIX + "hash";
  static final String CONTROLLER_LABEL = PREFIX + "deployment-ingresscontroller";

  /** Empty where the operator fails to build it. The API server may still refuse it. */
  Optional<ObjectNode> build() {
    boolean usable =
        expressions("/spec/nodePlacement/nodeSelector")
                .allMatch(each -> operator(each).equals("In") && each.path("values").size() == 1)
            && Stream.of("/spec/routeSelector", "/spec/namespaceSelector")
                .flatMap(this::expressions)
                .allMatch(each -> operator(each).endsWith("In") != each.path("values").isEmpty());
    return usable ? Optional.of(deployment()) : Optional.empty();
  }

  private Stream<JsonNode> expressions(String selector) {
    return controller.at(selector + "/matchExpressions").valueStream();
  }

  private static String operator(JsonNode expression) {
    return expression.path("operator").asString("");
  }

  private ObjectNode deployment() {
    String name = Manifests.name(controller);
    JsonNode strategy = controller.at("/status/endpointPublishingStrategy");
    boolean hostNetwork = strategy.path("type").asString("").equals("HostNetwork");
    int replicas = controller.at("/spec/replicas").asInt(single ? 1 : 2);

    ObjectNode deployment =
        Manifests.object(
            Kind.DEPLOYMENT, OpenShift.ROUTERS, "router-" + name, Io.resource("router.yaml"));
    deployment.withObject("/metadata/labels").put(PREFIX + "owning-ingresscontroller", name);
    deployment
        .withObject("/spec")
        .put("replicas", replicas)
        .withObject("/selector/matchLabels")
        .put(CONTROLLER_LABEL, name);
    ObjectNode pod = deployment.withObject("/spec/template/spec").put("hostNetwork", hostNetwork);
    place(pod);
    if (controller.at("/spec/logging/access/destination/type").asString("").equals("Container")) {
      ObjectNode router = (ObjectNode) pod.at("/containers/0");
      pod.withArray("/containers").add(router.deepCopy().put("name", "logs").without("ports"));
    }
    if (hostNetwork) {
      for (JsonNode port : pod.at("/containers/0/ports")) {
        String field = port.get("name").asString().replace("metrics", "stats") + "Port";
        int number =
            strategy.path("hostNetwork").path(field).asInt(port.get("containerPort").asInt());
        ((ObjectNode) port).put("containerPort", number).put("hostPort", number);
      }
    }
    // The real operator passes these in the environment, so a change restarts the routers.
    String settings =
        Stream.of("routeSelector", "namespaceSelector", "tuningOptions", "defaultCertificate")
            .map(field -> controller.path("spec").path(field).toString())
            .reduce("", String::concat);
    ObjectNode labels =
        deployment
            .withObject("/spec/template/metadata/labels")
            .put(CONTROLLER_LABEL, name)
            .put(HASH_LABEL, Integer.toHexString((pod + settings).hashCode()));
    if (!hostNetwork) {
      deployment
          .withObject("/spec/strategy/rollingUpdate")
          .put("maxSurge", "25%")
          .put("maxUnavailable", replicas < 4 && !single ? "50%" : "25%");
    }
    if (!hostNetwork && !single) {
      keepApart(pod, labels);
    }
    return deployment;
  }

  /** A selector replaces the default wholly, even an empty one. */
  private void place(ObjectNode pod) {
    JsonNode placement = controller.at("/spec/nodePlacement");
    ObjectNode selector = pod.putObject("nodeSelector");
    if (placement.has("nodeSelector")) {
      Manifests.merge(selector, placement.at("/nodeSelector/matchLabels"));
      expressions("/spec/nodePlacement/nodeSelector")
          .forEach(each -> selector.set(each.path("key").asString(""), each.at("/values/0")));
    } else {
      selector
          .put("kubernetes.io/os", "linux")
          .put("node-role.kubernetes.io/" + (onMasters ? "master" : "worker"), "");
    }
    if (placement.has("tolerations")) {
      pod.set("tolerations", placement.get("tolerations"));
    }
    if (onMasters) {
      // Only the placement on workers keeps off the remote ones.
      pod.remove("affinity");
    }
  }

  /** One router of a revision on each node, and by preference where an older one is. */
  private static void keepApart(ObjectNode pod, ObjectNode labels) {
    term(
        pod.withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution")
            .addObject(),
        labels,
        "In");
    term(
        pod.withArray("/affinity/podAffinity/preferredDuringSchedulingIgnoredDuringExecution")
            .addObject()
            .put("weight", 100)
            .putObject("podAffinityTerm"),
        labels,
        "NotIn");
  }

  private static void term(ObjectNode term, ObjectNode labels, String ofHash) {
    ArrayNode expressions =
        term.put("topologyKey", OpenShift.HOSTNAME).withArray("/labelSelector/matchExpressions");
    labels.forEachEntry(
        (key, value) ->
            expressions
                .addObject()
                .put("key", key)
                .put("operator", key.equals(HASH_LABEL) ? ofHash : "In")
                .putArray("values")
                .add(value));
  }
}
