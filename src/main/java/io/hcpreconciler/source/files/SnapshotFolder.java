package io.hcpreconciler.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.model.BadInput;
import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.Digest;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Json;
import io.hcpreconciler.model.Reading;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.model.RunFailure;
import io.hcpreconciler.model.Unread;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ObjectNode;

/**
 * Saves clusters as the rules see them, a file for each, for {@link FileSource} to read back. The
 * files appear together at the end, so a run that fails leaves the previous snapshot whole.
 */
public final class SnapshotFolder implements AutoCloseable {
  static final String EXTENSION = ".snapshot.json";

  private static final Pattern OUR_NAME =
      Pattern.compile("[A-Za-z0-9_-]+-[0-9a-f]{12}" + Pattern.quote(EXTENSION));
  private static final int MAX_STEM = 120;
  private static final int HEADER_BYTES = 80;

  private final Path folder;

  /** By final name. A temporary file is hidden, and so is never read as a manifest. */
  private final Map<String, Path> drafts = new ConcurrentHashMap<>();

  private final Map<String, Boolean> sharedFiles = new ConcurrentHashMap<>();

  /**
   * @throws BadInput if the folder cannot be made or written to
   */
  public SnapshotFolder(Path folder) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
      Files.delete(draft());
    } catch (FileAlreadyExistsException e) {
      throw new BadInput("cannot save a snapshot in " + folder + ": it is not a folder", e);
    } catch (IOException e) {
      throw new BadInput("cannot save a snapshot in " + folder + ": " + cause(e), e);
    }
  }

  /** Safe to call from several threads. */
  public void add(Cluster cluster) {
    ClusterId id = cluster.id();
    ObjectNode header = header();
    header
        .putObject("cluster")
        .put("type", id.isHosted() ? "hosted" : "standalone")
        .put("name", id.name())
        .put(
            "apart",
            Objects.requireNonNullElse(
                id.folder(), Objects.requireNonNullElse(id.management(), "")))
        .put("uid", cluster.uid())
        .put("now", cluster.now().toString());
    ObjectNode inputs = header.putObject("inputs");
    Map<Input, List<Resource>> own = new EnumMap<>(Input.class);
    new TreeMap<>(cluster.readings())
        .forEach(
            (input, reading) -> {
              ObjectNode state = inputs.putObject(input.name());
              if (reading instanceof Reading.Absent absent) {
                state.put("state", "absent").put("reason", absent.reason());
              } else if (reading instanceof Reading.Failed failed) {
                state.put("state", "failed").put("reason", failed.reason());
              } else if (input == Input.MANAGEMENT_NODES) {
                state.put("state", "shared").put("file", share(input, cluster.all(input)));
              } else {
                state.put("state", "seen");
                own.put(input, cluster.all(input));
              }
            });
    write(name(id.name(), Digest.of(id.key())), header, own);
  }

  /** Puts the files in place and removes those of an earlier snapshot, and no others. */
  public void commit(List<Unread> unread) {
    ObjectNode header = header();
    header.set("unread", Json.mapper().valueToTree(unread));
    write(name("run", Digest.of("run")), header, Map.of());
    try {
      List<Path> named;
      try (Stream<Path> all = Files.list(folder)) {
        named =
            all.filter(file -> OUR_NAME.matcher(file.getFileName().toString()).matches()).toList();
      }
      List<Path> stale = new ArrayList<>();
      for (Path file : named) {
        boolean replaced = drafts.containsKey(file.getFileName().toString());
        if (replaced && !isOurs(file)) {
          throw new BadInput(file + " is in the way, and is not part of a snapshot; move it");
        }
        if (!replaced && isOurs(file)) {
          stale.add(file);
        }
      }
      for (Map.Entry<String, Path> draft : drafts.entrySet()) {
        Files.move(
            draft.getValue(), folder.resolve(draft.getKey()), StandardCopyOption.ATOMIC_MOVE);
      }
      for (Path file : stale) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Drops what was not committed. */
  @Override
  public void close() {
    try {
      for (Path draft : drafts.values()) {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Hundreds of clusters see the same nodes, so those are saved once, named by their content. */
  private String share(Input input, List<Resource> resources) {
    String name =
        name(
            "management-nodes",
            Digest.of(
                resources.stream().map(each -> each.json().toString()).toArray(String[]::new)));
    if (sharedFiles.putIfAbsent(name, true) == null) {
      write(name, header(), Map.of(input, resources));
    }
    return name;
  }

  private void write(String name, ObjectNode header, Map<Input, List<Resource>> items) {
    try {
      Path draft = draft();
      drafts.put(name, draft);
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft));
          JsonGenerator json =
              Json.mapper().writerWithDefaultPrettyPrinter().createGenerator(out)) {
        json.writeStartObject();
        header
            .properties()
            .forEach(field -> json.writeName(field.getKey()).writeTree(field.getValue()));
        json.writeArrayPropertyStart("items");
        items.forEach(
            (input, resources) ->
                resources.forEach(resource -> json.writeTree(item(input, resource))));
        json.writeEndArray().writeEndObject().writeRaw('\n');
      }
    } catch (IOException e) {
      throw failure(e);
    } catch (JacksonException e) {
      throw e.getCause() instanceof IOException cause ? failure(cause) : e;
    }
  }

  private static ObjectNode item(Input input, Resource resource) {
    ObjectNode item =
        Json.object()
            .put("input", input.name())
            .put("api", resource.api().name().toLowerCase(Locale.ROOT));
    return item.set("object", resource.json());
  }

  private static ObjectNode header() {
    return Json.object().put("apiVersion", SavedPart.API_VERSION).put("kind", SavedPart.KIND);
  }

  /** A cluster's name is somebody else's text, so only harmless characters of it are kept. */
  private static String name(String title, String digest) {
    String safe =
        ("_" + title).replaceAll("[^A-Za-z0-9-]", "_").replaceFirst("^_(?=[A-Za-z0-9])", "");
    return safe.substring(0, Math.min(safe.length(), MAX_STEM))
        + "-"
        + digest.substring(0, 12)
        + EXTENSION;
  }

  private static boolean isOurs(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEADER_BYTES), UTF_8)
          .contains('"' + SavedPart.API_VERSION + '"');
    }
  }

  private Path draft() throws IOException {
    return Files.createFile(folder.resolve(".snapshot-" + UUID.randomUUID() + ".tmp"));
  }

  private RunFailure failure(IOException e) {
    return new RunFailure("cannot save the snapshot in " + folder + ": " + cause(e), e);
  }

  private static String cause(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = e instanceof FileSystemException failed ? failed.getReason() : e.getMessage();
    return Objects.requireNonNullElse(reason, "it cannot be written to");
  }
}
