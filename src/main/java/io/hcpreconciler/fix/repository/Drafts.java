package io.hcpreconciler.fix.repository;

import io.hcpreconciler.fix.edit.Editor;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The new texts of files, by real path. Nothing is written here. */
public final class Drafts {
  private static final int MAX_BYTES = 16 << 20;

  /** A file as it was read, and its text now. */
  public record Draft(String name, Encoding encoding, String before, String after) {}

  private final Map<Path, Draft> drafts = new TreeMap<>();

  /** To try a remedy on, so that it is made whole or not at all. */
  public Drafts copy() {
    Drafts copy = new Drafts();
    copy.drafts.putAll(drafts);
    return copy;
  }

  public Map<Path, Draft> all() {
    return Collections.unmodifiableMap(drafts);
  }

  void adopt(Drafts other) {
    drafts.putAll(other.drafts);
  }

  static byte[] bytes(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException("it is larger than 16 MiB, which is the limit for editing");
    }
    return Files.readAllBytes(file);
  }

  String text(Path file) throws IOException {
    Draft draft = drafts.get(file);
    return draft == null ? Encoding.decode(bytes(file)) : draft.after();
  }

  /** Gives {@code change} a copy of the file's documents, to alter in place. */
  void edit(Path file, String name, Consumer<List<JsonNode>> change) throws IOException {
    Draft draft = drafts.get(file);
    if (draft == null) {
      byte[] bytes = bytes(file);
      String text = Encoding.decode(bytes);
      draft = new Draft(name, Encoding.of(bytes), text, text);
    }
    drafts.put(
        file, new Draft(name, draft.encoding(), draft.before(), edited(draft.after(), change)));
  }

  static String edited(String text, Consumer<List<JsonNode>> change) {
    List<Document> documents = YamlReader.documents(text);
    List<JsonNode> wanted =
        documents.stream().<JsonNode>map(each -> each.json().deepCopy()).toList();
    change.accept(wanted);
    return Editor.edit(text, documents, wanted).text();
  }

  /** The same for YAML that a field holds as text. */
  static void editText(JsonNode root, String pointer, Consumer<List<JsonNode>> change) {
    JsonNode text = JsonNodeFactory.instance.stringNode(edited(Json.text(root, pointer), change));
    new Difference(pointer, root.at(pointer), text).makeIn(root);
  }
}
