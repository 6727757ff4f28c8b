package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One address range of a cluster.
 *
 * @param role "machine", "cluster" or "service"
 * @param isDefault whether the manifest leaves it to the API server
 */
public record Network(String role, String text, String field, boolean isDefault) {
  private static final String NETWORKING = "/spec/networking";

  public static List<Network> of(HostedCluster hosted) {
    JsonNode json = hosted.resource().json();
    return Stream.of(
            read(json, "machine", ""),
            read(json, "cluster", "10.132.0.0/14"),
            read(json, "service", "172.31.0.0/16"))
        .flatMap(List::stream)
        .toList();
  }

  /** The pod and service networks in a cluster's own {@code config.openshift.io} Network. */
  public static List<Network> ofConfig(Resource config) {
    return Stream.of("cluster", "service")
        .flatMap(
            role ->
                Json.list(config.json(), "/spec/" + role + "Network").stream()
                    .map(
                        each ->
                            new Network(
                                role, Json.text(each, each.isObject() ? "/cidr" : ""), "", false)))
        .toList();
  }

  /** The internal addresses of a Node or a Machine. */
  public static List<String> addressesOf(Resource host) {
    return Json.list(host.json(), "/status/addresses").stream()
        .filter(each -> Json.text(each, "/type").equals("InternalIP"))
        .map(each -> Json.text(each, "/address"))
        .toList();
  }

  public boolean overlaps(Network other) {
    return range().flatMap(own -> other.range().filter(own::overlaps)).isPresent();
  }

  public boolean contains(String address) {
    return overlaps(new Network("", address + (address.contains(":") ? "/128" : "/32"), "", false));
  }

  /** Whether the cluster has finished an install with its networks, and says that it works. */
  public static boolean areProven(HostedCluster hosted) {
    return hosted.history().hasCompleted()
        && !hosted.resource().isNot("Available")
        && !hosted.resource().isNot("ClusterVersionSucceeding");
  }

  /** The list that holds the ranges of its role. */
  public String listField() {
    return listField(role);
  }

  private static String listField(String role) {
    return NETWORKING + "/" + role + "Network";
  }

  public Optional<Cidr> range() {
    return Cidr.parse(text);
  }

  /** "machine network 10.0.0.0/16". */
  public String describe() {
    return (isDefault ? "default " : "") + role + " network " + text;
  }

  private static List<Network> read(JsonNode json, String role, String fallback) {
    String list = listField(role);
    List<String> fields =
        IntStream.range(0, Json.list(json, list).size())
            .mapToObj(i -> list + "/" + i + "/cidr")
            .toList();

    if (fields.isEmpty() && !fallback.isEmpty()) {
      return List.of(new Network(role, fallback, NETWORKING, true));
    }
    return fields.stream()
        .map(field -> new Network(role, Json.text(json, field), field, false))
        .toList();
  }
}
