package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An API server's audit log. A mark is an offset into its file. */
final class AuditLog {
  private final Path file;

  /** Requests that arrived before this offset died with their server, and will never finish. */
  private volatile long abandonedBefore;

  AuditLog(Path file) {
    this.file = Io.write(file, "");
  }

  Path file() {
    return file;
  }

  long mark() {
    return Io.unchecked(() -> Files.size(file));
  }

  void serverStopped() {
    abandonedBefore = mark();
  }

  /**
   * A client can see its answer before the server logs it. The arrival is logged before the request
   * is served, though, so waiting for each arrival's outcome misses nothing.
   */
  List<AuditEntry> since(long mark) {
    Map<String, AuditEntry> requests = new LinkedHashMap<>();
    events(mark)
        .forEach(
            event -> {
              if (isArrival(event)) {
                requests.put(id(event), AuditEntry.of(event));
              }
            });
    Set<String> awaited = new HashSet<>(requests.keySet());
    if (abandonedBefore > mark) {
      awaited.retainAll(events(abandonedBefore).map(AuditLog::id).collect(Collectors.toSet()));
    }
    Wait.until(
        "the audit log has each request's outcome",
        () -> {
          events(mark)
              .filter(event -> !isArrival(event))
              .forEach(
                  event -> {
                    requests.replace(id(event), AuditEntry.of(event));
                    awaited.remove(id(event));
                  });
          return awaited.isEmpty();
        });
    return List.copyOf(requests.values());
  }

  /** Whole lines only: the mark, or the end of the file, may fall inside a line being written. */
  private Stream<JsonNode> events(long mark) {
    String text =
        Io.unchecked(
            () -> {
              try (InputStream in = Files.newInputStream(file)) {
                in.skipNBytes(mark);
                return new String(in.readAllBytes(), UTF_8);
              }
            });
    return text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> line.startsWith("{\"kind\":\"Event\",\"apiVersion\":\"audit.k8s.io/"))
        .map(Manifests.JSON::readTree);
  }

  private static boolean isArrival(JsonNode event) {
    return event.path("stage").asString("").equals("RequestReceived");
  }

  private static String id(JsonNode event) {
    return event.path("auditID").asString("");
  }
}
