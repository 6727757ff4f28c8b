package io.hcpreconciler.io.yaml;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Reads YAML 1.1 as Kubernetes does, and JSON. */
public final class YamlReader {
  /** Takes what a stream holds, in order. */
  public interface Listener {
    /**
     * One element of a top-level List or array. What holds it is handed over afterwards, whole or
     * as broken.
     *
     * @param listSoFar the fields of the List that came before its items
     */
    void item(Document item, JsonNode listSoFar);

    /** A document that is not empty, without the items that were already handed over. */
    void document(Document document);

    /** Reading goes on at the next {@code ---}, unless a limit was passed. */
    void broken(YamlException failure);

    /** Asked before each document, so that a file of garbage need not be read to its end. */
    default boolean wantsMore() {
      return true;
    }
  }

  private YamlReader() {}

  /**
   * The only document of a text; a missing node if it holds none.
   *
   * @throws YamlException if it is broken, repeats a key or holds several documents
   */
  public static JsonNode parse(String text) {
    return document(text).json();
  }

  /** One of our own files, on the class path. */
  public static JsonNode resource(String name) {
    try {
      return parse(IOUtils.resourceToString("/" + name, StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #parse}, with the lines of the fields. */
  public static Document document(String text) {
    return only(documents(text));
  }

  /** As {@link #document}, but of a repeated key the last counts, as in a kustomization. */
  public static Document documentWithRepeats(String text) {
    return only(documents(text, true));
  }

  private static Document only(List<Document> documents) {
    if (documents.size() > 1) {
      throw new YamlException(
          documents.get(1).line(), "a second document starts here, but only one is expected");
    }
    return documents.isEmpty()
        ? new Document(JsonNodeFactory.instance.missingNode(), 1, List.of(), null)
        : documents.get(0);
  }

  /**
   * Every document that is not empty, whole.
   *
   * @throws YamlException at the first that is broken or has a flaw
   */
  public static List<Document> documents(String text) {
    return documents(text, false);
  }

  private static List<Document> documents(String text, boolean takesRepeats) {
    Strict strict = new Strict(new ArrayList<>(), takesRepeats);
    try {
      read(new StringReader(text), strict, false);
    } catch (IOException e) {
      throw new IllegalStateException("a string cannot fail to be read", e);
    }
    return strict.documents();
  }

  /** Reads a stream of any length, holding one document or one item of a List at a time. */
  public static void stream(Reader text, Listener listener) throws IOException {
    read(text, listener, true);
  }

  private static void read(Reader text, Listener listener, boolean streamsItems)
      throws IOException {
    Sections sections = new Sections(text);
    TreeBuilder builder = new TreeBuilder(sections, listener, streamsItems);
    while (listener.wantsMore()) {
      try {
        if (!sections.advance()) {
          return;
        }
        builder.readSection();
      } catch (UncheckedIOException e) {
        throw e.getCause();
      } catch (YamlException e) {
        if (e.isPastLimit()) {
          listener.broken(e);
          return;
        }
        listener.broken(sections.explain(e));
      }
    }
  }

  private record Strict(List<Document> documents, boolean takesRepeats) implements Listener {
    @Override
    public void item(Document item, JsonNode listSoFar) {
      throw new IllegalStateException("whole documents were asked for");
    }

    @Override
    public void document(Document document) {
      Document.Flaw flaw = document.flaw().orElse(null);
      if (flaw != null && !(takesRepeats && flaw.isRepeatedKey())) {
        throw new YamlException(flaw.line(), flaw.reason());
      }
      documents.add(document);
    }

    @Override
    public void broken(YamlException failure) {
      throw failure;
    }
  }
}
