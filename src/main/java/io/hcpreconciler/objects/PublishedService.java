package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** One entry of a HostedCluster's {@code spec.services}. */
public record PublishedService(HostedCluster cluster, int index) {
  public static final String LIST = "/spec/services";
  public static final String IGNITION_ENDPOINT = "/status/ignitionEndpoint";

  public static final String LOAD_BALANCER = "LoadBalancer";
  public static final String NODE_PORT = "NodePort";
  public static final String ROUTE = "Route";

  private static final String STRATEGY = "servicePublishingStrategy";

  /** Each type's own settings. The API server refuses those of another type beside them. */
  private static final Map<String, String> SETTINGS =
      new TreeMap<>(Map.of(LOAD_BALANCER, "loadBalancer", NODE_PORT, "nodePort", ROUTE, "route"));

  /** Appends an entry; {@code address} is for a NodePort. Other entries keep their places. */
  public static List<PatchOp> append(
      HostedCluster cluster, String service, String type, String address) {
    ObjectNode entry = Json.object().put("service", service);
    ObjectNode strategy = entry.putObject(STRATEGY).put("type", type);
    if (type.equals(NODE_PORT)) {
      strategy.putObject("nodePort").put("address", address);
    }
    return Stream.concat(
            cluster.services().stream()
                .filter(other -> !other.service().isEmpty())
                .map(other -> PatchOp.test(cluster.resource(), other.serviceField())),
            Stream.of(PatchOp.add(LIST + "/-", entry)))
        .toList();
  }

  public String service() {
    return text(serviceField());
  }

  /** "" if the entry names none. */
  public String type() {
    return text(typeField());
  }

  /** The hostname of a Route or a LoadBalancer, or "". */
  public String hostname() {
    return type().equals(ROUTE) || type().equals(LOAD_BALANCER) ? text(hostnameField()) : "";
  }

  /** The address of a NodePort, or "". */
  public String address() {
    return type().equals(NODE_PORT) ? text(strategyField() + "/nodePort/address") : "";
  }

  /** The port that a NodePort asks for. Without one, or with 0, the API server picks it. */
  public OptionalLong port() {
    JsonNode port = json().at(portField());
    long number = port.canConvertToLong() ? port.asLong() : port.isNumber() ? Long.MAX_VALUE : 0;
    return type().equals(NODE_PORT) && number != 0 ? OptionalLong.of(number) : OptionalLong.empty();
  }

  public boolean hasSettingsFor(String type) {
    return SETTINGS.containsKey(type) && has(settingsField(type));
  }

  public boolean hasSameStrategyAs(PublishedService other) {
    return json().at(strategyField()).equals(other.json().at(other.strategyField()));
  }

  /** Whether the cluster's status shows that the service got its endpoint. */
  public boolean isPublished() {
    return service().equals("Ignition")
        ? !ignitionEndpoint().isEmpty()
        : cluster.isInfrastructureReady();
  }

  /** Where the cluster tells new machines to fetch their configuration, or "". */
  public String ignitionEndpoint() {
    return text(IGNITION_ENDPOINT);
  }

  /** Changes the type, drops the settings of other types, and carries a hostname over. */
  public List<PatchOp> changeTo(String type) {
    Resource resource = cluster.resource();
    List<PatchOp> patch = new ArrayList<>(List.of(PatchOp.test(resource, serviceField())));
    if (!json().at(strategyField()).isObject()) {
      patch.add(PatchOp.add(strategyField(), Json.object().put("type", type)));
      return patch;
    }
    JsonNode value = JsonNodeFactory.instance.stringNode(type);
    if (has(typeField())) {
      patch.add(PatchOp.test(resource, typeField()));
      patch.add(PatchOp.replace(typeField(), value));
    } else {
      patch.add(PatchOp.add(typeField(), value));
    }
    for (String other : SETTINGS.keySet()) {
      if (!other.equals(type) && hasSettingsFor(other)) {
        patch.add(PatchOp.test(resource, settingsField(other)));
        patch.add(PatchOp.remove(settingsField(other)));
      }
    }
    String hostname = hostnameAs(type);
    if (!hostname.isEmpty() && text(settingsField(type) + "/hostname").isEmpty()) {
      patch.add(PatchOp.add(settingsField(type), Json.object().put("hostname", hostname)));
    }
    return patch;
  }

  /** The hostname that it would have after {@link #changeTo}, or "". */
  public String hostnameAs(String type) {
    return type.equals(NODE_PORT)
        ? ""
        : Stream.of(type, LOAD_BALANCER, ROUTE)
            .map(each -> text(settingsField(each) + "/hostname"))
            .filter(hostname -> !hostname.isEmpty())
            .findFirst()
            .orElse("");
  }

  /** As a person would write it: "spec.services[2]". */
  public String display() {
    return "spec.services[" + index + "]";
  }

  public String serviceField() {
    return LIST + "/" + index + "/service";
  }

  public String typeField() {
    return strategyField() + "/type";
  }

  public String hostnameField() {
    return settingsField(type()) + "/hostname";
  }

  public String portField() {
    return strategyField() + "/nodePort/port";
  }

  private String strategyField() {
    return LIST + "/" + index + "/" + STRATEGY;
  }

  private String settingsField(String type) {
    return strategyField() + "/" + SETTINGS.get(type);
  }

  private JsonNode json() {
    return cluster.resource().json();
  }

  private boolean has(String pointer) {
    return Json.has(json(), pointer);
  }

  private String text(String pointer) {
    return Json.text(json(), pointer);
  }
}
