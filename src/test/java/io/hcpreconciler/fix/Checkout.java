package io.hcpreconciler.fix;

import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A repository, and the report of a live fleet to fix it from. */
final class Checkout {
  static final String PIN = "{nodeSelector: {matchLabels: {kubernetes.io/hostname: worker-1}}}";

  static final String ROUTER =
      """
      apiVersion: operator.openshift.io/v1
      kind: IngressController
      metadata:
        name: default
        namespace: openshift-ingress-operator
      spec:
        replicas: 2  # one for each rack
        nodePlacement:
          nodeSelector:
            matchLabels:
              kubernetes.io/hostname: worker-1
      """;

  static final String UNPINNED = ROUTER.replaceFirst("(?s)nodePlacement:.*", "nodePlacement: {}\n");

  static final String UNPIN =
      """
      [{op: test, path: /metadata/uid, value: u}, {op: test, path: /spec/nodePlacement, value: %s},
       {op: test, path: /spec/replicas, value: 2}, {op: remove, path: /spec/nodePlacement/nodeSelector}]"""
          .formatted(PIN);

  private final Path root;
  private final Map<String, String> written = new TreeMap<>();
  private final ObjectNode report =
      (ObjectNode)
          YamlReader.parse(
              """
              apiVersion: hcp-reconciler/v1
              run: {id: 1, command: plan, startedAt: '2026-01-05T03:00:00Z', finishedAt: '2026-01-05T03:00:00Z'}
              summary: {}
              clusters: []
              unread: []
              rules: []
              """);

  /** With the hosted clusters shop and blog. */
  Checkout(Path folder) throws IOException {
    root = folder.resolve("repository");
    Files.createDirectories(root.resolve(".git"));
    cluster("clusters/shop");
    cluster("clusters/blog");
  }

  Checkout with(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
    written.put(file, text);
    return this;
  }

  Path path(String file) {
    return root.resolve(file);
  }

  String text(String file) {
    try {
      return Files.readString(root.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> changed() {
    return written.keySet().stream().filter(file -> !text(file).equals(written.get(file))).toList();
  }

  ObjectNode cluster(String id) {
    for (JsonNode cluster : report.path("clusters")) {
      if (Json.text(cluster, "/id").equals(id)) {
        return (ObjectNode) cluster;
      }
    }
    ObjectNode cluster =
        (ObjectNode)
            YamlReader.parse(
                "{id: %s, type: %s, management: 'https://hub', readAt: '2026-01-05T03:00:00Z', status: findings, unchecked: [], findings: []}"
                    .formatted(id, id.contains("/") ? "hosted" : "standalone"));
    report.withArray("/clusters").add(cluster);
    return cluster;
  }

  /** Adds a finding, and returns its remedy. */
  ObjectNode remedy(String cluster, ObjectNode... steps) {
    ArrayNode findings = cluster(cluster).withArray("/findings");
    ObjectNode finding =
        findings
            .addObject()
            .put("fingerprint", "%012d".formatted(findings.size()))
            .put("rule", "placement/router-pinned")
            .put("severity", "error")
            .put("message", "Finding " + findings.size());
    finding.set("object", steps[0].get("object"));
    ObjectNode remedy =
        finding
            .putObject("remedy")
            .put("mode", "review")
            .put("summary", "Mend it")
            .put("proof", "It works");
    remedy.putArray("steps").addAll(List.of(steps));
    return remedy;
  }

  static ObjectNode step(ObjectRef object, String patch) {
    ObjectNode step = Json.object().put("action", "patch").put("file", "");
    step.set("object", Json.mapper().valueToTree(object));
    step.set("patch", YamlReader.parse(patch));
    return step.set("owner", YamlReader.parse("{tool: Argo CD, kind: Application, name: edge}"));
  }

  static ObjectNode ofRouter(String patch) {
    return step(
        Kind.INGRESS_CONTROLLER.ref(Api.GUEST, "openshift-ingress-operator", "default"), patch);
  }

  Path report() throws IOException {
    return Files.writeString(root.resolveSibling("report.json"), report.toString());
  }

  FixResult fix(String path, String searchPath) throws IOException {
    return new ReportFixer(JsonReport.read(report()), "report.json", List.of(), rule -> true)
        .fix(List.of(root.resolve(path).toString()), List.of(), false, searchPath);
  }

  FixResult fix() throws IOException {
    return fix("", "");
  }

  /** The files that changed, or else what was said. */
  String outcome(FixResult result) {
    return !changed().isEmpty()
        ? String.join(" ", changed())
        : String.join("\n", result.describe()).replace(root + "/", "");
  }
}
