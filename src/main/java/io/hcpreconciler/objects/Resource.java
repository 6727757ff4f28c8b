package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One Kubernetes object, with its {@code apiVersion} and {@code kind} filled in. Nobody changes
 * {@code json}: a projection copies it first.
 */
public record Resource(Api api, JsonNode json, @Nullable Origin origin) {
  public Resource(Api api, JsonNode json) {
    this(api, json, null);
  }

  public String apiVersion() {
    return json.path("apiVersion").asString("");
  }

  public String kind() {
    return json.path("kind").asString("");
  }

  public String name() {
    return metadata("name");
  }

  /** "" for a cluster-scoped object. */
  public String namespace() {
    return metadata("namespace");
  }

  /** "" for a manifest that no API server has stored. */
  public String uid() {
    return metadata("uid");
  }

  public String resourceVersion() {
    return metadata("resourceVersion");
  }

  public Map<String, String> labels() {
    return Json.strings(json, "/metadata/labels");
  }

  public Map<String, String> annotations() {
    return Json.strings(json, "/metadata/annotations");
  }

  public Optional<Instant> created() {
    return Json.time(json, "/metadata/creationTimestamp");
  }

  public boolean isBeingDeleted() {
    return Json.has(json, "/metadata/deletionTimestamp");
  }

  public Optional<Instant> deletedAt() {
    return Json.time(json, "/metadata/deletionTimestamp");
  }

  public List<String> finalizers() {
    return Json.list(json, "/metadata/finalizers").stream()
        .map(each -> Json.text(each, ""))
        .toList();
  }

  /** Whether the condition is present and False. */
  public boolean isNot(String conditionType) {
    return condition(conditionType).filter(Condition::isFalse).isPresent();
  }

  public long generation() {
    return json.at("/metadata/generation").asLong(0);
  }

  /** Whether its controller has seen the present spec. One that never says is taken to have. */
  public boolean isObserved() {
    return json.at("/status/observedGeneration").asLong(Long.MAX_VALUE) >= generation();
  }

  public List<Condition> conditions() {
    return Json.list(json, "/status/conditions").stream().map(Condition::of).toList();
  }

  public Optional<Condition> condition(String type) {
    return Json.list(json, "/status/conditions").stream()
        .filter(condition -> Json.text(condition, "/type").equals(type))
        .findFirst()
        .map(Condition::of);
  }

  /** Whether the condition is present and True. */
  public boolean is(String conditionType) {
    return condition(conditionType).filter(Condition::isTrue).isPresent();
  }

  public ObjectRef ref() {
    return new ObjectRef(
        api, apiVersion(), kind(), namespace().isEmpty() ? null : namespace(), name());
  }

  public Resource with(JsonNode changed) {
    return new Resource(api, changed, origin);
  }

  /** The same object from another cluster's point of view. */
  public Resource on(Api other) {
    return new Resource(other, json, origin);
  }

  private String metadata(String field) {
    return json.path("metadata").path(field).asString("");
  }
}
