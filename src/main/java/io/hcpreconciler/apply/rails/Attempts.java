package io.hcpreconciler.apply.rails;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Json;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** When each object of one cluster was last attempted, oldest attempt first. */
public record Attempts(Map<String, List<Instant>> byObject) {
  static final Attempts NONE = new Attempts(Map.of());

  public Attempts {
    byObject = Collections.unmodifiableMap(new TreeMap<>(byObject));
  }

  /** A finding's object is the workload, so its attempts outlive the pods. */
  public static String key(ObjectRef object) {
    return object.api().kebab() + " " + object.display();
  }

  /** Those that wrote to the cluster with this UID, and that no person has undone. */
  public static Attempts in(List<RemedyAttempt> tried, String clusterUid) {
    Attempts attempts = NONE;
    for (RemedyAttempt each : tried) {
      if (each.intake().clusterUid().equals(clusterUid)
          && each.hasWritten()
          && each.sent(Change.Purpose.UNDO).isEmpty()) {
        attempts = attempts.with(each.intake().finding(), each.intake().attempts());
      }
    }
    return attempts;
  }

  public List<Instant> on(ObjectRef object) {
    return byObject.getOrDefault(key(object), List.of());
  }

  /** Those of the object that was attempted last, among those that its remedy treats. */
  public List<Instant> on(Finding finding) {
    return finding.treated().stream()
        .map(this::on)
        .filter(times -> !times.isEmpty())
        .max(Comparator.comparing(Collections::max))
        .orElse(List.of());
  }

  public Attempts with(Finding finding, List<Instant> times) {
    Attempts all = this;
    for (ObjectRef object : finding.treated()) {
      all = all.with(object, times);
    }
    return all;
  }

  public Attempts with(ObjectRef object, List<Instant> times) {
    Map<String, List<Instant>> changed = new HashMap<>(byObject);
    changed.put(key(object), times);
    changed.values().removeIf(List::isEmpty);
    return new Attempts(changed);
  }

  /** Gives back an attempt that wrote nothing, or that was undone. */
  public Attempts without(RemedyAttempt.Intake intake) {
    Finding finding = intake.finding();
    return with(
        finding, on(finding).stream().filter(at -> !at.equals(intake.startedAt())).toList());
  }

  /** For each object the newer record, since only that one knows of a reset. */
  public Attempts merge(Attempts other) {
    Map<String, List<Instant>> merged = new HashMap<>(byObject);
    other.byObject.forEach(
        (key, theirs) ->
            merged.merge(
                key, theirs, (a, b) -> Collections.max(a).isBefore(Collections.max(b)) ? b : a));
    return new Attempts(merged);
  }

  String annotation(String clusterUid) {
    ObjectNode json = Json.object().put("cluster", clusterUid);
    ObjectNode objects = json.putObject("objects");
    byObject.forEach(
        (key, times) -> times.forEach(at -> objects.withArrayProperty(key).add(at.toString())));
    return json.toString();
  }

  /** Empty if the text is not ours. An earlier cluster of the same name has left no attempts. */
  static Optional<Attempts> parse(String annotation, String clusterUid) {
    try {
      JsonNode json = Json.mapper().readTree(annotation);
      if (!json.path("objects").isObject()) {
        return Optional.empty();
      }
      Map<String, List<Instant>> byObject = new HashMap<>();
      json.path("objects")
          .forEachEntry(
              (key, times) ->
                  byObject.put(
                      key,
                      Json.list(times, "").stream()
                          .map(at -> Instant.parse(Json.text(at, "")))
                          .sorted()
                          .toList()));
      byObject.values().removeIf(List::isEmpty);
      return Optional.of(
          Json.text(json, "/cluster").equals(clusterUid) ? new Attempts(byObject) : NONE);
    } catch (JacksonException | DateTimeException e) {
      return Optional.empty();
    }
  }
}
