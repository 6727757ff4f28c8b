package io.hcpreconciler.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Files for a test, which can be laid out on disk or packed, and the manifests to fill them. */
final class Tree {
  static final Instant CLOCK = Instant.parse("2030-01-01T00:00:00Z");
  static final String WORKER = "node-role.kubernetes.io/worker";

  private final Map<String, byte[]> files = new LinkedHashMap<>();

  Tree with(String path, String... documents) {
    return with(path, String.join("---\n", documents).getBytes(UTF_8));
  }

  Tree with(String path, byte[] bytes) {
    files.put(path, bytes);
    return this;
  }

  Path writeTo(Path folder) {
    files.forEach((name, bytes) -> write(folder.resolve(name), bytes));
    return folder;
  }

  FileSource readFrom(Path folder, String... excludes) {
    return source(List.of(writeTo(folder).toString()), List.of(excludes), new byte[0]);
  }

  byte[] zip() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  byte[] tar() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry("./" + file.getKey());
        entry.setSize(file.getValue().length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  static Path write(Path file, byte[] bytes) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static FileSource source(Path... paths) {
    return source(Stream.of(paths).map(Path::toString).toList(), List.of(), new byte[0]);
  }

  static FileSource piped(byte[] bytes) {
    return source(List.of("-"), List.of(), bytes);
  }

  static FileSource piped(String... documents) {
    return piped(String.join("---\n", documents).getBytes(UTF_8));
  }

  static FileSource source(List<String> paths, List<String> excludes, byte[] stdin) {
    return new FileSource(
        paths, excludes, new ByteArrayInputStream(stdin), null, Clock.fixed(CLOCK, ZoneOffset.UTC));
  }

  /** Names, with the folder after a # where there is one. */
  static List<String> ids(Source source) {
    return source.inventory().outlines().stream().map(cluster -> label(cluster.id())).toList();
  }

  static Cluster load(Source source, String label) {
    return source.inventory().outlines().stream()
        .map(Cluster::id)
        .filter(id -> label(id).equals(label))
        .findFirst()
        .map(source::load)
        .orElseThrow(() -> new AssertionError("no " + label + " among " + ids(source)));
  }

  static List<String> unread(Source source) {
    return source.inventory().unread().stream().map(Unread::display).toList();
  }

  /** The names in an input, or else "absent" or "failed". */
  static String held(Cluster cluster, Input input) {
    if (cluster.has(input)) {
      return cluster.all(input, Resource::name).toString();
    }
    return cluster.reading(input) instanceof Reading.Failed ? "failed" : "absent";
  }

  /** All that the rules could see, without the files that it came from. */
  static List<Cluster> contents(Source source) {
    List<Cluster> clusters = new ArrayList<>();
    for (Cluster outline : source.inventory().outlines()) {
      Cluster cluster = source.load(outline.id());
      for (Input input : Input.values()) {
        if (cluster.has(input)) {
          cluster =
              cluster.with(
                  input, cluster.all(input, each -> new Resource(each.api(), each.json())));
        }
      }
      clusters.add(cluster);
    }
    return clusters;
  }

  /** {@code rest} is more top-level YAML. An empty namespace is left out. */
  static String object(Kind kind, String namespace, String name, String rest) {
    return "apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n%s%s"
        .formatted(
            kind.apiVersion(),
            kind.kind(),
            name,
            namespace.isEmpty() ? "" : "  namespace: " + namespace + "\n",
            rest);
  }

  static String hosted(String namespace, String name) {
    return object(
        Kind.HOSTED_CLUSTER,
        namespace,
        name,
        """
        spec:
          platform:
            type: Agent
          services:
          - service: Ignition
            servicePublishingStrategy:
              type: Route
        """);
  }

  static String pool(String namespace, String name, String cluster) {
    return object(
        Kind.NODE_POOL, namespace, name, "spec:\n  clusterName: " + cluster + "\n  replicas: 2\n");
  }

  static String node(String name, String label) {
    return object(
        Kind.NODE,
        "",
        name,
        "  labels: {kubernetes.io/hostname: %s, %s: ''}\n".formatted(name, label));
  }

  static String workers(String... names) {
    return list(Stream.of(names).map(name -> node(name, WORKER)).toArray(String[]::new));
  }

  static String ingress(String name) {
    return object(Kind.INGRESS_CONTROLLER, "", name, "spec: {replicas: 2}\n");
  }

  static String pod(String namespace, String name, String node, String phase) {
    return object(
        Kind.POD,
        namespace,
        name,
        "  uid: uid-%s\nspec: {nodeName: '%s'}\nstatus: {phase: %s}\n"
            .formatted(name, node, phase));
  }

  /** As kubectl writes it, with the kind after the items. */
  static String list(String... objects) {
    String items =
        Stream.of(objects)
            .map(each -> "- " + each.indent(2).substring(2))
            .collect(Collectors.joining());
    return "apiVersion: v1\nitems:" + (items.isEmpty() ? " []\n" : "\n" + items) + "kind: List\n";
  }

  private static String label(ClusterId id) {
    return id.name() + (id.folder() == null ? "" : "#" + id.folder());
  }
}
