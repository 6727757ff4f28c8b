package io.hcpreconciler.fix.repository;

import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a tool applies as one: a file, or what an overlay builds. */
sealed interface Deployable permits PlainFile, BuiltOverlay {
  /** The file, or the overlay's folder. Its path can say which cluster it is for. */
  Place place();

  List<JsonNode> documents(Drafts drafts) throws IOException;

  /** Where a field of one of its documents was written. */
  Location locate(int document, JsonNode json, String pointer);

  /** Drafts whatever makes one of its documents, and nothing else, become {@code wanted}. */
  void change(Drafts drafts, int document, JsonNode wanted) throws IOException;
}
