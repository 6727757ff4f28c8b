package io.hcpreconciler.source.files.read;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.source.files.kustomize.FieldSources;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the documents of one file into the objects that the rules read, and drops the rest. */
final class ManifestReader implements YamlReader.Listener {
  private static final int MAX_COMPLAINTS = 20;
  private static final Set<String> HEAD = Set.of("/apiVersion", "/kind");
  private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z][\\w./-]{0,62}");

  private final InputFile entry;
  private final MemoryBudget memory;
  private final FileContents contents;

  /** The items of the List under way. They count only once its end shows that it is whole. */
  private final List<FileObject> pending = new ArrayList<>();

  /** Items that the API server wrote without a kind, in a List whose own kind comes last. */
  private final List<Document> kindless = new ArrayList<>();

  private long kindlessWeight;
  private int items;
  private boolean isTemplate;
  private boolean hasMistake;
  private boolean readsChanges;

  /** Where the fields came from, if the text is what kustomize built. */
  private @Nullable FieldSources sources;

  /** The outermost one around the object that is being taken. */
  private @Nullable Wrapper wrapper;

  private @Nullable SnapshotPart saving;

  /** Takes the logs of a snapshot, where they are wanted. */
  private @Nullable LogFiles logs;

  private ManifestReader(InputFile entry, MemoryBudget memory) {
    this.entry = entry;
    this.memory = memory;
    this.contents = new FileContents(entry);
  }

  static FileContents read(
      InputFile entry, InputStream bytes, MemoryBudget memory, LogFiles logs, boolean readsChanges)
      throws IOException {
    ManifestReader reader = new ManifestReader(entry, memory);
    reader.readsChanges = readsChanges;
    reader.logs = logs.areWanted() ? logs : null;
    FileContents contents = reader.contents;
    if (entry.named()
        || contents.place().isPresent()
        || entry.name().endsWith(SnapshotPart.EXTENSION)) {
      YamlReader.stream(Encoding.reader(bytes), reader);
    } else {
      KindMentions text = new KindMentions(Encoding.reader(bytes));
      YamlReader.stream(text, reader);
      if (!contents.unread().isEmpty()
          && !reader.hasMistake
          && !text.mayMatter(reader.isTemplate)) {
        contents.dropComplaints();
      }
    }
    if (contents.isSilent() && contents.place().isPresent()) {
      // Taken for an empty list, it would raise alarms about all that is missing.
      contents.breakOff(
          new Unread(entry.name(), null, "it holds no objects, so it may be cut off"));
    }
    return contents;
  }

  static FileContents readBuilt(
      InputFile kustomization, byte[] built, MemoryBudget memory, FieldSources sources)
      throws IOException {
    ManifestReader reader = new ManifestReader(kustomization, memory);
    reader.sources = sources;
    reader.contents.markBuilt();
    YamlReader.stream(Encoding.reader(new ByteArrayInputStream(built)), reader);
    return reader.contents;
  }

  @Override
  public boolean wantsMore() {
    return contents.unread().size() < MAX_COMPLAINTS || !contents.isBroken();
  }

  @Override
  public void item(Document item, JsonNode list) {
    items++;
    if (SnapshotPart.isHeader(list)) {
      saving(list, item.line()).add(item, entry, memory, logs);
    } else if (item.json().has("kind") || list.has("kind") || !item.json().has("metadata")) {
      take(item, item.json(), list, "", true);
    } else {
      long weight = 2 * MemoryBudget.weigh(item.json());
      memory.spend(weight, entry);
      kindlessWeight += weight;
      kindless.add(item);
    }
  }

  @Override
  public void document(Document document) {
    JsonNode json = document.json();
    if (SnapshotPart.isHeader(json)) {
      contents.sawKubernetes();
      contents.saved().add(saving(json, document.line()));
    } else {
      if (OverlayBuilds.isKustomization(entry)) {
        contents.sawKustomization(json);
      }
      kindless.forEach(item -> take(item, item.json(), json, "", true));
      take(document, json, Json.object(), "", false);
      if (items == 0 && json.has("items")) {
        itemKind(json).ifPresent(contents.emptyLists()::add);
      }
      contents.objects().addAll(pending);
    }
    endDocument();
  }

  @Override
  public void broken(YamlException failure) {
    endDocument();
    if (failure.isTemplate() && isKnownTemplate()) {
      return;
    }
    Unread why = new Unread(entry.name(), failure.line(), failure.reason());
    contents.breakOff(
        contents.unread().size() + 1 < MAX_COMPLAINTS
            ? why
            : new Unread(
                why.file(), why.line(), why.reason() + "; the rest of the file was not read"));
  }

  /** A template is broken in every document, and saying so once is enough. */
  private boolean isKnownTemplate() {
    boolean known = isTemplate;
    isTemplate = true;
    return known;
  }

  private void endDocument() {
    pending.clear();
    kindless.clear();
    memory.refund(kindlessWeight);
    kindlessWeight = 0;
    items = 0;
    saving = null;
  }

  private SnapshotPart saving(JsonNode header, int line) {
    if (saving == null) {
      saving = new SnapshotPart(header, new Location(entry.name(), line));
    }
    return saving;
  }

  /** Takes the object at {@code pointer} in the document. */
  private void take(
      Document document, JsonNode node, JsonNode list, String pointer, boolean listed) {
    if (!(node instanceof ObjectNode json)) {
      return;
    }
    if (!json.has("kind") && !json.has("apiVersion")) {
      itemKind(list)
          .ifPresent(
              of -> json.put("apiVersion", Json.text(list, "/apiVersion")).put("kind", of.kind()));
    }
    InsightsPath.complete(entry.path(), json, items);
    Kind kind =
        Kind.of(Json.text(json, "/apiVersion"), Json.text(json, "/kind"))
            .filter(each -> readsChanges || each != Kind.REPLICA_SET)
            .orElse(null);
    boolean isObject = json.has("apiVersion") && json.has("kind");
    Optional<ManifestCheck.Mistake> mistake = ManifestCheck.check(kind, json);
    // The check has looked for placeholders wherever they matter.
    boolean isChecked =
        kind != null
            && ManifestCheck.AUTHORED.contains(kind)
            && mistake.isEmpty()
            && !Json.has(json, "/metadata/uid");
    Optional<Document.Flaw> flaw =
        document
            .flaw()
            .filter(found -> isObject && pointer.isEmpty() && !(found.isTemplate() && isChecked));
    Optional<Unread> complaint =
        flaw.map(this::unread)
            .or(() -> mistake.map(found -> unread(document, pointer, json, found)));
    hasMistake |= flaw.isEmpty() && mistake.isPresent();
    if (flaw.filter(found -> found.isTemplate() || HEAD.contains(found.pointer())).isPresent()) {
      // What kinds of object it stands for is not known.
      if (!flaw.get().isTemplate() || !isKnownTemplate()) {
        contents.breakOff(unread(flaw.get()));
      }
    } else if (complaint.isPresent()) {
      complain(kind, json, complaint.get());
    } else if (isObject) {
      contents.sawKubernetes();
      contents.newest().see(json);
      if (kind != null && isRead(kind, json)) {
        keep(kind, json, document, pointer, listed);
      } else if (Json.text(json, "/kind").endsWith("List")) {
        for (int i = 0; i < json.path("items").size(); i++) {
          take(document, json.path("items").path(i), json, pointer + "/items/" + i, true);
        }
      } else {
        for (AppliedFolder folder : AppliedFolder.of(json, at -> line(document, pointer + at))) {
          memory.spend(
              2 * MemoryBudget.PER_RECORD + folder.by().length() + folder.path().length(), entry);
          contents.appliedFolders().add(folder);
        }
        Wrapper.of(json).ifPresent(found -> unwrap(found, json, document, pointer));
      }
    }
  }

  private void unwrap(Wrapper found, JsonNode json, Document document, String pointer) {
    Wrapper outer = wrapper;
    wrapper = outer == null ? found : outer;
    try {
      found
          .contents(json)
          .forEach((at, object) -> take(document, object, Json.object(), pointer + at, false));
    } catch (YamlException e) {
      contents.breakOff(
          new Unread(
              entry.name(),
              line(document, pointer + Wrapper.RAW),
              "object-templates-raw was not read: it is a template, or not valid YAML"));
    } finally {
      wrapper = outer;
    }
  }

  private void keep(Kind kind, ObjectNode json, Document document, String pointer, boolean listed) {
    Origin built =
        sources != null && ManifestCheck.AUTHORED.contains(kind) ? sources.originOf(json) : null;
    boolean isPatched = sources != null && !sources.isAsWritten(json);
    if (ManifestCheck.AUTHORED.contains(kind)
        && !Json.has(json, "/metadata/uid")
        && json.toString().contains("${")) {
      contents.sawVariable();
    }
    String namespace = namespace(kind, json);
    ObjectNode metadata = json.withObjectProperty("metadata");
    if (namespace.isEmpty()) {
      metadata.remove("namespace");
    } else {
      metadata.put("namespace", namespace);
    }
    Map<String, Integer> lines = FileObject.specLines(kind, document, pointer);
    OldApi.convert(kind, json, lines);
    Location start = new Location(entry.name(), line(document, pointer));
    Origin origin = built != null ? built : new Origin(start, Map.copyOf(lines));
    FileObject found =
        new FileObject(
            kind,
            readsChanges ? kind.trimKeepingEdits(json) : kind.trim(json),
            entry,
            origin,
            listed);
    memory.spend(found.weightKept(), entry);
    pending.add(found);
    if (wrapper != null || isPatched) {
      String why =
          wrapper != null
              ? " is inside a " + wrapper.kind()
              : " is changed by the overlay " + entry.name();
      contents
          .uneditable()
          .put(origin.start(), found.display() + why + "; make the change by hand");
    }
  }

  /** Kustomize and {@code oc apply -n} add it later, so a manifest may well leave it out. */
  private String namespace(Kind kind, JsonNode json) {
    String written = Json.text(json, "/metadata/namespace");
    if (!kind.isNamespaced()) {
      return ""; // Kustomize also puts one on custom kinds that have none.
    }
    return written.isEmpty()
        ? contents.place().map(DumpPath::namespace).orElseGet(() -> usualNamespace(kind))
        : written;
  }

  private static String usualNamespace(Kind kind) {
    List<String> namespaces = Input.of(kind).stream().map(Input::namespace).distinct().toList();
    return namespaces.size() == 1 ? namespaces.get(0) : "";
  }

  private boolean isRead(Kind kind, JsonNode json) {
    return !Json.text(json, "/metadata/name").isEmpty()
        && Input.of(kind).stream()
            .filter(input -> readsChanges || !input.isOnRequest())
            .anyMatch(input -> input.selects(json));
  }

  private static Optional<Kind> itemKind(JsonNode list) {
    String kind = Json.text(list, "/kind");
    return kind.endsWith("List")
        ? Kind.of(
            Json.text(list, "/apiVersion"), kind.substring(0, kind.length() - "List".length()))
        : Optional.empty();
  }

  private void complain(@Nullable Kind kind, JsonNode json, Unread why) {
    memory.spend(2 * MemoryBudget.PER_RECORD + why.reason().length(), entry);
    contents.unread().add(why);
    if (kind != null) {
      contents
          .holes()
          .add(new FileContents.Hole(kind, namespace(kind, json), owner(kind, json), why));
    }
  }

  private static String owner(Kind kind, JsonNode json) {
    return switch (kind) {
      case HOSTED_CLUSTER -> Json.text(json, "/metadata/name");
      case NODE_POOL -> Json.text(json, "/spec/clusterName");
      default -> "";
    };
  }

  private Unread unread(Document.Flaw flaw) {
    String key = InputFile.lastSegment(flaw.pointer()).replace("~1", "/");
    String detail = flaw.isRepeatedKey() && PLAIN_KEY.matcher(key).matches() ? ": " + key : "";
    String hint = HEAD.contains(flaw.pointer()) ? "; a --- line may be missing" : "";
    return new Unread(entry.name(), flaw.line(), flaw.reason() + detail + hint);
  }

  private Unread unread(
      Document document, String pointer, JsonNode json, ManifestCheck.Mistake mistake) {
    if (sources != null) {
      Location place = sources.originOf(json).locate(mistake.pointer());
      return new Unread(place.file(), place.line(), mistake.reason());
    }
    return new Unread(entry.name(), line(document, pointer + mistake.pointer()), mistake.reason());
  }

  private int line(Document document, String pointer) {
    if (sources != null) {
      return 1; // Nobody has the text that was built.
    }
    return pointer.isEmpty()
        ? document.line()
        : new Origin(new Location(entry.name(), document.line()), document.fieldLines())
            .locate(pointer)
            .line();
  }
}
