package io.hcpreconciler.fix.edit;

import java.util.List;

/**
 * A text after its edits.
 *
 * @param cuts places between the edits, in order, so that each can be compared by itself
 */
public record EditedText(String text, List<Cut> cuts) {
  /** The start of one line, as the number of line feeds before it in the old and the new text. */
  public record Cut(int before, int after) {}
}
