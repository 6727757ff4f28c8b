package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A PersistentVolume, and the nodes from which it can be reached. */
public record Volume(Resource resource) {

  /** {@code NS/NAME} of the claim that it is bound to, unless that claim is gone. */
  public Optional<String> claim() {
    JsonNode claim = resource.json().at("/spec/claimRef");
    return claim.isObject() && !Json.text(resource.json(), "/status/phase").equals("Released")
        ? Optional.of(Json.text(claim, "/namespace") + "/" + Json.text(claim, "/name"))
        : Optional.empty();
  }

  /** The name of the volume that a claim is bound to, or "". */
  public static String boundTo(Resource claim) {
    return Json.text(claim.json(), "/spec/volumeName");
  }

  /** Node selector terms, of which one must hold. None means any node. */
  public List<JsonNode> nodeTerms() {
    return Json.list(resource.json(), "/spec/nodeAffinity/required/nodeSelectorTerms");
  }

  /** The zones that its labels tie it to, as older provisioners do. None means any zone. */
  public List<String> zones() {
    return Stream.of(Node.ZONE, "failure-domain.beta.kubernetes.io/zone")
        .flatMap(key -> Stream.ofNullable(resource.labels().get(key)))
        .flatMap(zones -> Stream.of(zones.split("__", -1)))
        .toList();
  }
}
