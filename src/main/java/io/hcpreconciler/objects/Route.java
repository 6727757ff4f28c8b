package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An OpenShift Route, and what the routers have made of it. */
public record Route(Resource resource) {
  /** One router's refusal. The router has the name of its IngressController. */
  public record Rejection(String router, Condition condition) {
    public String describe() {
      return "The router " + router + " says " + condition.describe();
    }
  }

  /**
   * Whether a KubeVirt cluster's *.apps goes through a wildcard Route on the management cluster.
   */
  public static boolean carriesAppsOf(HostedCluster hosted) {
    JsonNode kubevirt = hosted.resource().json().at("/spec/platform/kubevirt");
    // With credentials, the machines and the Route are on a third cluster.
    return Json.isTrue(kubevirt, "/baseDomainPassthrough") && !Json.has(kubevirt, "/credentials");
  }

  public String host() {
    return Json.text(resource.json(), "/spec/host");
  }

  /** The host that one router has given it, which may come from a subdomain. */
  public Optional<String> hostAt(String router) {
    return Json.list(resource.json(), "/status/ingress").stream()
        .filter(entry -> Json.text(entry, "/routerName").equals(router))
        .map(entry -> Json.text(entry, "/host"))
        .filter(host -> !host.isEmpty())
        .findFirst();
  }

  public boolean isWildcard() {
    return Json.text(resource.json(), "/spec/wildcardPolicy").equals("Subdomain");
  }

  public boolean isAdmitted() {
    return answers().anyMatch(answer -> answer.condition().isTrue());
  }

  /** None if any router has admitted it: one is enough to serve it. */
  public List<Rejection> rejections() {
    return isAdmitted() || resource.isBeingDeleted()
        ? List.of()
        : answers().filter(answer -> answer.condition().isFalse()).toList();
  }

  /** As it is before the routers have judged it. */
  public Resource withoutStatus() {
    return resource.with(((ObjectNode) resource.json().deepCopy()).without("status"));
  }

  private Stream<Rejection> answers() {
    return Json.list(resource.json(), "/status/ingress").stream()
        .flatMap(
            entry ->
                Json.list(entry, "/conditions").stream()
                    .map(
                        condition ->
                            new Rejection(
                                Json.text(entry, "/routerName"), Condition.of(condition))))
        .filter(answer -> answer.condition().type().equals("Admitted"));
  }
}
