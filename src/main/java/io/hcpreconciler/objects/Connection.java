package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What connecting to a cluster's API server showed. It holds no credential. */
public record Connection(Resource resource) {
  /** Why a server was not read. Snapshots store these names. */
  public enum Fault {
    /** No answer, or only server errors. */
    SILENT,
    UNTRUSTED,
    REJECTED
  }

  /**
   * A certificate that connecting relies on.
   *
   * @param role "client", "authority" or "server"
   */
  public record Certificate(String role, String subject, Instant notBefore, Instant notAfter) {}

  public static Connection of(Api api, String server, List<Certificate> certificates) {
    ObjectNode json = Kind.CONNECTION.trim(Json.object()).put("server", server);
    json.putObject("metadata").put("name", "api");
    certificates.forEach(
        each ->
            json.withArrayProperty("certificates")
                .addObject()
                .put("role", each.role)
                .put("subject", each.subject)
                .put("notBefore", each.notBefore.toString())
                .put("notAfter", each.notAfter.toString()));
    return new Connection(new Resource(api, json));
  }

  public Connection failed(Fault fault, String error) {
    return new Connection(
        resource.with(
            ((ObjectNode) resource.json().deepCopy())
                .put("fault", fault.name())
                .put("error", error)));
  }

  public String server() {
    return Json.text(resource.json(), "/server");
  }

  public Optional<Fault> fault() {
    return Stream.of(Fault.values())
        .filter(fault -> fault.name().equals(Json.text(resource.json(), "/fault")))
        .findFirst();
  }

  public String error() {
    return Json.text(resource.json(), "/error");
  }

  public List<Certificate> certificates() {
    return Json.list(resource.json(), "/certificates").stream()
        .flatMap(
            each ->
                Json.time(each, "/notAfter")
                    .map(
                        end ->
                            new Certificate(
                                Json.text(each, "/role"),
                                Json.text(each, "/subject"),
                                Json.time(each, "/notBefore").orElse(Instant.EPOCH),
                                end))
                    .stream())
        .toList();
  }
}
