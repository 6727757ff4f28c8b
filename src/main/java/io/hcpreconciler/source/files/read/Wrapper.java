package io.hcpreconciler.source.files.read;

import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The kinds that carry clusters to where they are applied. */
public enum Wrapper {
  POLICY(
      "policy.open-cluster-management.io", "Policy", "/spec/policy-templates", "/objectDefinition"),
  CONFIGURATION_POLICY(
      "policy.open-cluster-management.io",
      "ConfigurationPolicy",
      "/spec/object-templates",
      "/objectDefinition"),
  MANIFEST_WORK("work.open-cluster-management.io", "ManifestWork", "/spec/workload/manifests", ""),
  MANIFEST_WORK_SET(
      "work.open-cluster-management.io",
      "ManifestWorkReplicaSet",
      "/spec/manifestWorkTemplate/workload/manifests",
      ""),
  SYNC_SET("hive.openshift.io", "SyncSet", "/spec/resources", ""),
  SELECTOR_SYNC_SET("hive.openshift.io", "SelectorSyncSet", "/spec/resources", ""),
  TEMPLATE("template.openshift.io", "Template", "/objects", "");

  /** A ConfigurationPolicy's list as text, which may be a Go template. */
  public static final String RAW = "/spec/object-templates-raw";

  private final String group;
  private final String kind;
  private final String list;
  private final String field;

  Wrapper(String group, String kind, String list, String field) {
    this.group = group;
    this.kind = kind;
    this.list = list;
    this.field = field;
  }

  public static Optional<Wrapper> of(JsonNode json) {
    String apiVersion = Json.text(json, "/apiVersion");
    // Older Templates have no group. A misspelt kind must not hide the clusters in its list.
    return Stream.of(values())
        .filter(
            each ->
                each.kind.equalsIgnoreCase(Json.text(json, "/kind")) || Json.has(json, each.list))
        .filter(
            each ->
                apiVersion.startsWith(each.group + "/")
                    || (each == TEMPLATE && apiVersion.equals("v1")))
        .min(Comparator.comparing(each -> !each.kind.equalsIgnoreCase(Json.text(json, "/kind"))));
  }

  public String kind() {
    return kind;
  }

  /** The clusters that it names. A ManifestWork lies in its cluster's namespace. */
  public List<String> addressees(JsonNode json) {
    Stream<String> names =
        this == MANIFEST_WORK
            ? Stream.of(Json.text(json, "/metadata/namespace"))
            : Json.list(json, "/spec/clusterDeploymentRefs").stream()
                .map(ref -> Json.text(ref, "/name"));
    return names.filter(name -> !name.isEmpty()).toList();
  }

  /** Whether a placement or labels choose its clusters, so that there may be any number. */
  public boolean selectsClusters() {
    return this != MANIFEST_WORK && this != SYNC_SET && this != TEMPLATE;
  }

  /** Of {@link #everything}, what can be checked without knowing where it goes. */
  Map<String, JsonNode> contents(JsonNode json) {
    Map<String, JsonNode> contents = everything(json);
    contents.values().removeIf(object -> !isWanted(object));
    return contents;
  }

  /**
   * What it asks to exist, by JSON pointer.
   *
   * @throws YamlException if that is text which names a cluster and cannot be parsed
   */
  public Map<String, JsonNode> everything(JsonNode json) {
    String raw = Json.text(json, RAW);
    boolean isRaw = KindMentions.namesAuthored(raw);
    List<JsonNode> entries = isRaw ? Json.list(YamlReader.parse(raw), "") : Json.list(json, list);
    TemplateParameters parameters = new TemplateParameters(json);
    Map<String, JsonNode> contents = new LinkedHashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      JsonNode object = entries.get(i).at(field);
      if (!Json.text(entries.get(i), "/complianceType").equalsIgnoreCase("mustnothave")) {
        contents.put(
            (isRaw ? RAW : list) + "/" + i + field,
            this == TEMPLATE ? parameters.fill(object) : object);
      }
    }
    return contents;
  }

  /**
   * Routers and the like are bound for clusters that the file does not name. A policy often holds
   * just the few fields that it watches. An unknown kind may be a wrapper, or misspelt.
   */
  private boolean isWanted(JsonNode object) {
    Kind known = Kind.of(Json.text(object, "/apiVersion"), Json.text(object, "/kind")).orElse(null);
    boolean isWhole =
        Json.has(object, "/spec/services")
            || (Json.has(object, "/spec/platform") && Json.has(object, "/spec/release"));
    return known == null
        || ((known == Kind.HOSTED_CLUSTER || known == Kind.NODE_POOL)
            && (isWhole || this != CONFIGURATION_POLICY));
  }
}
