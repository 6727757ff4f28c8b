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
    String text = draft.text();
    int line = draft.startOfLine(document.line());
    int from = text.startsWith("\uFEFF", line) ? line + 1 : line;
    Matcher next = NEXT_DOCUMENT.matcher(text);
    int to = next.find(from) ? next.start() + 1 : text.length();
    Optional<Span> json = JsonSpans.read(text, from, to);
    Span root = json.orElseGet(() -> YamlSpans.read(text, from, to));
    DocumentEdit.edit(
        draft, Style.of(draft, root, json.isPresent()), root, document.json(), wanted);
  }

  private static boolean means(String text, List<JsonNode> wanted) {
    try {
      return YamlReader.documents(text).stream().map(Document::json).toList().equals(wanted);
    } catch (YamlException e) {
      return false;
    }
  }
}
