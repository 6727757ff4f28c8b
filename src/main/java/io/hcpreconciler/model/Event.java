package io.hcpreconciler.model;

import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** An Event. They expire within hours, so they are evidence and decide nothing. */
public record Event(Resource resource) {
  /** The newest warning about an object in a cluster's control plane, as a line of evidence. */
  public static Optional<String> latestWarning(Cluster cluster, Resource about) {
    return cluster.ifSeen(Input.CONTROL_PLANE_EVENTS).stream()
        .map(Event::new)
        .filter(event -> event.warnsAbout(about))
        .max(Comparator.comparing(Event::lastSeen))
        .map(event -> about.name() + ": " + event.text("/reason") + ": " + event.text("/message"));
  }

  private boolean warnsAbout(Resource object) {
    String uid = text("/involvedObject/uid");
    return text("/involvedObject/name").equals(object.name())
        && text("/involvedObject/kind").equals(object.kind())
        && (uid.isEmpty() || uid.equals(object.uid()))
        && text("/type").equals("Warning");
  }

  private Instant lastSeen() {
    return Stream.of("/series/lastObservedTime", "/lastTimestamp", "/eventTime")
        .flatMap(field -> Json.time(resource.json(), field).stream())
        .findFirst()
        .orElse(Instant.EPOCH);
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
