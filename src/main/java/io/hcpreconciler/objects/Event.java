package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An Event. They expire within hours, so they say why something is wrong, and never that it is. */
public record Event(Resource resource) {
  /** The kubelet's reason for a pod that its runtime or network plugin cannot set up. */
  public static final String NO_SANDBOX = "FailedCreatePodSandBox";

  /** The node whose kubelet reported it; "" for another's. */
  public String node() {
    return text("/source/host").isEmpty() ? text("/reportingInstance") : text("/source/host");
  }

  /** The newest warning about an object, as a line of evidence. */
  public static Optional<String> latestWarning(List<Resource> events, Resource about) {
    return warning(events, about)
        .map(said -> about.name() + ": " + said.reason() + ": " + said.message());
  }

  /** The same as a condition, with no time at which it began. */
  public static Optional<Condition> warning(List<Resource> events, Resource about) {
    return warnings(events, about).findFirst();
  }

  /** The newest first. */
  public static Stream<Condition> warnings(List<Resource> events, Resource about) {
    return events.stream()
        .map(Event::new)
        .filter(event -> event.warnsAbout(about))
        .sorted(Comparator.comparing(Event::lastSeen).reversed())
        .map(
            event ->
                new Condition(
                    "Event", "", event.text("/reason"), event.text("/message"), Optional.empty()));
  }

  private boolean warnsAbout(Resource object) {
    String uid = text("/involvedObject/uid");
    return text("/involvedObject/name").equals(object.name())
        && text("/involvedObject/kind").equals(object.kind())
        && (uid.isEmpty() || uid.equals(object.uid()))
        && isWarning();
  }

  public ObjectRef about() {
    String namespace = text("/involvedObject/namespace");
    String kind = text("/involvedObject/kind");
    String version = text("/involvedObject/apiVersion");
    // The kubelet leaves the version out.
    return new ObjectRef(
        resource.api(),
        version.isEmpty() ? "v1" : version,
        kind,
        namespace.isEmpty() ? null : namespace,
        text("/involvedObject/name"));
  }

  public boolean isWarning() {
    return text("/type").equals("Warning");
  }

  public String reason() {
    return text("/reason");
  }

  public String message() {
    return text("/message");
  }

  public int count() {
    return Math.max(
        1,
        Json.integer(resource.json(), "/series/count")
            .orElseGet(() -> Json.integer(resource.json(), "/count").orElse(1)));
  }

  public Instant firstSeen() {
    return Stream.of("/firstTimestamp", "/eventTime")
        .flatMap(field -> Json.time(resource.json(), field).stream())
        .findFirst()
        .orElseGet(this::lastSeen);
  }

  public Instant lastSeen() {
    return Stream.of(
            "/series/lastObservedTime",
            "/lastTimestamp",
            "/eventTime",
            "/metadata/creationTimestamp")
        .flatMap(field -> Json.time(resource.json(), field).stream())
        .findFirst()
        .orElse(Instant.EPOCH);
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
