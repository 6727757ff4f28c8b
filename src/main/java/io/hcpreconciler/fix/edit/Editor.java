package io.hcpreconciler.fix.edit;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Makes a text hold other values, and proves that it does by reading it again. */
public final class Editor {
  private static final Pattern NEXT_DOCUMENT = Pattern.compile("[\\r\\n]\\x{FEFF}?---(?!\\S)");

  private Editor() {}

  /**
   * Throws {@link Uneditable} rather than give a text that means anything else.
   *
   * @param documents those of {@code text}
   * @param wanted what each of them must become
   */
  public static EditedText edit(String text, List<Document> documents, List<JsonNode> wanted) {
    // One MAC covers every document of the file, and by default its plain values too.
    if (documents.stream().anyMatch(document -> document.json().path("sops").has("mac"))) {
      throw new Uneditable(
          "SOPS has signed it, and would refuse to decrypt it after an edit; make the change with `sops edit`");
    }
    Draft draft = new Draft(text);
    for (int i = 0; i < documents.size(); i++) {
      if (!documents.get(i).json().equals(wanted.get(i))) {
        edit(draft, documents.get(i), wanted.get(i));
      }
    }
    EditedText edited = draft.result();
    if (!means(edited.text(), wanted)) {
      throw new Uneditable(
          "the edited text would not mean what the patch says; make the change by hand");
    }
    return edited;
  }

  private static void edit(Draft draft, Document document, JsonNode wanted) {
    int from = start(draft, document);
    int to = end(draft, from);
    Optional<Span> json = JsonSpans.read(draft.text(), from, to);
    Span root = json.orElseGet(() -> YamlSpans.read(draft.text(), from, to));
    DocumentEdit.edit(
        draft, Style.of(draft, root, json.isPresent()), root, document.json(), wanted);
  }

  static Span spanOf(Draft draft, Document document) {
    int from = start(draft, document);
    int to = end(draft, from);
    return JsonSpans.read(draft.text(), from, to)
        .orElseGet(() -> YamlSpans.read(draft.text(), from, to));
  }

  private static int start(Draft draft, Document document) {
    int line = draft.startOfLine(document.line());
    return draft.text().startsWith("\uFEFF", line) ? line + 1 : line;
  }

  private static int end(Draft draft, int from) {
    Matcher next = NEXT_DOCUMENT.matcher(draft.text());
    return next.find(from) ? next.start() + 1 : draft.text().length();
  }

  private static boolean means(String text, List<JsonNode> wanted) {
    try {
      return YamlReader.documents(text).stream().map(Document::json).toList().equals(wanted);
    } catch (YamlException e) {
      return false;
    }
  }
}
