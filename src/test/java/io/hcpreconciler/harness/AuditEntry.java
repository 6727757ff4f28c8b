package io.hcpreconciler.harness;

import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * One request, as the API server logged it. Absent fields are empty.
 *
 * @param code the response's status, or 0 if the server has not answered
 * @param body what a write sent, except to a Secret
 */
public record AuditEntry(
    String user,
    String verb,
    String resource,
    String subresource,
    String namespace,
    String name,
    String uri,
    boolean dryRun,
    int code,
    JsonNode body) {

  static AuditEntry of(JsonNode event) {
    String uri = event.path("requestURI").asString("");
    JsonNode body = event.path("requestObject");
    return new AuditEntry(
        event.at("/user/username").asString(""),
        event.path("verb").asString(""),
        event.at("/objectRef/resource").asString(""),
        event.at("/objectRef/subresource").asString(""),
        event.at("/objectRef/namespace").asString(""),
        event.at("/objectRef/name").asString(""),
        uri,
        uri.contains("dryRun=All")
            || !body.path("dryRun").isEmpty()
            || !body.at("/deleteOptions/dryRun").isEmpty(),
        event.at("/responseStatus/code").asInt(0),
        body);
  }

  /** Whether it asked for a change, even as a dry run or in vain. */
  public boolean isWrite() {
    return Set.of("create", "update", "patch", "delete", "deletecollection").contains(verb);
  }

  /** Whether it was a write that the server carried out. */
  public boolean persisted() {
    return isWrite() && !dryRun && code / 100 == 2;
  }

  public boolean isEviction() {
    return subresource.equals("eviction");
  }

  public boolean isDeletion() {
    return verb.startsWith("delete");
  }

  /** Whether it is a remedy's step, as opposed to a Lease or an Event. */
  public boolean isStep() {
    return isEviction()
        || isDeletion()
        || (verb.equals("patch") && !resource.equals("configmaps"))
        || (verb.equals("update") && resource.startsWith("certificatesigningrequests"));
  }
}
