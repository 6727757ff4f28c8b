package io.hcpreconciler.fix.edit;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The lines of a text that may hold a Secret's data, going by what the text means. */
public final class SecretLines {
  /** For a Secret that is only text: in a string, or commented out. */
  private static final Pattern MENTION =
      Pattern.compile("(?i)kind[\\\\\"']*+\\s*+:[\\s\\\\\"']*+Secret|stringData|secretGenerator");

  private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(?:#|//).*");
  private static final Set<String> FIELDS = Set.of("stringData", "secretGenerator");

  private final int[] lineFeeds;
  private final BitSet lines = new BitSet();

  private SecretLines(String text) {
    lineFeeds = IntStream.range(0, text.length()).filter(i -> text.charAt(i) == '\n').toArray();
  }

  /** Counted from 0, by line feeds as a diff counts them. All, if the text cannot be read. */
  public static BitSet in(String text) {
    SecretLines found = new SecretLines(text);
    try {
      Draft draft = new Draft(text);
      int lastLine = 0;
      for (Document document : YamlReader.documents(text)) {
        if (holdsSecret(document.json())) {
          if (document.line() == lastLine) {
            throw new Uneditable("the spans would be those of the line's first document");
          }
          found.addDocument(Editor.spanOf(draft, document), document.json());
        }
        lastLine = document.line();
      }
    } catch (YamlException | Uneditable e) {
      found.add(0, text.length());
    }
    if (COMMENT.matcher(text).results().anyMatch(line -> MENTION.matcher(line.group()).find())) {
      COMMENT.matcher(text).results().forEach(line -> found.add(line.start(), line.end()));
    }
    return found.lines;
  }

  private void addDocument(Span root, JsonNode json) {
    List<Span> secrets = new ArrayList<>();
    collect(root, json, secrets);
    secrets.forEach(span -> add(span.start(), span.end()));
    // An alias takes its value from elsewhere in the document.
    if (secrets.stream()
        .flatMap(SecretLines::within)
        .anyMatch(span -> span.shape() == Span.Shape.ALIAS)) {
      within(root)
          .filter(span -> span.anchor() != null)
          .forEach(span -> add(span.start(), span.end()));
    }
  }

  private static void collect(Span span, JsonNode json, List<Span> secrets) {
    if (isSecret(json) || span.members().isEmpty()) {
      secrets.add(span);
      return;
    }
    for (int i = 0; i < span.members().size(); i++) {
      Span.Member member = span.members().get(i);
      JsonNode value = span.isMap() ? json.path(member.key()) : json.path(i);
      // A Template's parameters fill its Secrets.
      if (member.isMerge() || FIELDS.contains(member.key()) || member.key().equals("parameters")) {
        secrets.add(member.value());
      } else if (holdsSecret(value)) {
        collect(member.value(), value, secrets);
      }
    }
  }

  private static boolean holdsSecret(JsonNode json) {
    return isSecret(json)
        || FIELDS.stream().anyMatch(json::has)
        || json.valueStream().anyMatch(SecretLines::holdsSecret);
  }

  /** Also a SecretList, kustomize's SecretGenerator, and a patch that is aimed at a Secret. */
  private static boolean isSecret(JsonNode json) {
    return json.isString()
        ? MENTION.matcher(json.asString()).find()
        : Stream.of("/kind", "/target/kind")
            .anyMatch(at -> Json.text(json, at).regionMatches(true, 0, "Secret", 0, 6));
  }

  private static Stream<Span> within(Span span) {
    return Stream.concat(
        Stream.of(span), span.members().stream().flatMap(member -> within(member.value())));
  }

  private void add(int start, int end) {
    lines.set(line(start), line(Math.max(start, end)) + 1);
  }

  private int line(int at) {
    int found = Arrays.binarySearch(lineFeeds, at);
    return found >= 0 ? found : -found - 1;
  }
}
