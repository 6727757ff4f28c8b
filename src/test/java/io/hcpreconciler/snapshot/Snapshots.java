package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.node.ObjectNode;

/** Makes snapshots for tests out of YAML. */
public final class Snapshots {
  public static final Instant NOW = Instant.parse("2026-01-05T03:00:00Z");

  private Snapshots() {}

  /** Timestamps must be quoted. */
  public static ObjectNode json(String yaml) {
    return Json.mapper().valueToTree(new Yaml().load(yaml));
  }

  /** An object of this kind; {@code yaml} holds its metadata, spec and status. */
  public static Resource resource(Api api, Kind kind, String yaml) {
    return new Resource(
        api, json(yaml).put("apiVersion", kind.apiVersion()).put("kind", kind.kind()));
  }

  /** The live cluster {@code clusters/demo}, of which nothing has been read yet. */
  public static Cluster hosted() {
    return new Cluster(
        ClusterId.hosted("clusters", "demo", "https://api.example.com:6443"),
        "uid-1",
        NOW,
        Map.of());
  }

  public static Cluster standalone() {
    return new Cluster(
        ClusterId.standalone("demo-x7k2p", "https://api.example.com:6443"), "uid-2", NOW, Map.of());
  }

  public static String minutesAgo(int minutes) {
    return NOW.minus(Duration.ofMinutes(minutes)).toString();
  }
}
