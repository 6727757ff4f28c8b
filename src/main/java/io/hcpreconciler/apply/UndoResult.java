package io.hcpreconciler.apply;

import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code undo} did. {@code -o json} prints it.
 *
 * @param run this run in the history; absent if it had nothing to try
 */
public record UndoResult(
    String apiVersion, @Nullable Long run, long undone, int changes, List<Undo.Item> remedies) {
  public boolean has(Undo.Outcome outcome) {
    return remedies.stream().anyMatch(item -> item.outcome() == outcome);
  }

  public String text(Ansi ansi) {
    List<String> lines = new ArrayList<>();
    for (Undo.Item item : remedies) {
      lines.add(
          ansi.bold(SafeText.oneLine(item.cluster()))
              + "   "
              + ansi.faint(SafeText.oneLine(item.rule())));
      item.objects().forEach(object -> lines.add("  " + SafeText.oneLine(object.display())));
      lines.add("  " + item.outcome().kebab() + ": " + SafeText.oneLine(item.reason()));
      if (!item.instructions().isEmpty()) {
        lines.add("  To undo it by hand:");
        item.instructions().forEach(each -> lines.add("    " + ansi.cyan(SafeText.oneLine(each))));
      }
      lines.add("");
    }
    lines.add(
        remedies.isEmpty()
            ? "Run " + undone + " changed nothing."
            : Words.count(changes, "change") + " made.");
    return String.join("\n", lines) + "\n";
  }
}
