package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One address range in a HostedCluster's spec.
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

  /** Whether the cluster has finished an install with its networks, and says that it works. */
  public static boolean areProven(HostedCluster hosted) {
    return hosted.history().hasCompleted()
        && !hosted.resource().isNot("Available")
        && !hosted.resource().isNot("ClusterVersionSucceeding");
  }

  public Optional<Cidr> range() {
    return Cidr.parse(text);
  }

  /** "machine network 10.0.0.0/16". */
  public String describe() {
    return (isDefault ? "default " : "") + role + " network " + text;
  }

  private static List<Network> read(JsonNode json, String role, String fallback) {
    String list = NETWORKING + "/" + role + "Network";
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
