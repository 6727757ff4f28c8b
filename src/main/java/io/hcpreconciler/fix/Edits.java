package io.hcpreconciler.fix;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The corrections that can be made, as new texts for their files.
 *
 * @param refused why each of the other files is left alone, by its name
 */
record Edits(List<Correction> corrections, List<Rewrite> rewrites, Map<String, String> refused) {

  private record Edit(Path file, int line, Step.Patch step) {}

  /** A remedy is made whole or not at all: half of a move would scale down and never up. */
  static Edits of(List<Correction> wanted, Function<Location, Optional<String>> whyUneditable) {
    Map<String, String> refused = new TreeMap<>();
    while (true) {
      List<Correction> possible =
          wanted.stream()
              .filter(
                  each ->
                      each.changes().stream()
                          .noneMatch(change -> refused.containsKey(change.place().file())))
              .toList();
      int known = refused.size();
      List<Rewrite> rewrites = new ArrayList<>();
      byFile(possible, whyUneditable, refused)
          .forEach(
              (file, changes) -> {
                String name = changes.get(0).place().file();
                try {
                  rewrites.add(Rewrite.of(name, file, changes));
                } catch (Uneditable e) {
                  refused.put(name, String.valueOf(e.getMessage()));
                }
              });
      if (refused.size() == known) {
        rewrites.removeIf(rewrite -> rewrite.before().equals(rewrite.after()));
        return new Edits(possible, rewrites, refused);
      }
    }
  }

  /** By real path: with symbolic links, one file can hold an object and its apparent copy. */
  private static Map<Path, List<Correction.Change>> byFile(
      List<Correction> corrections,
      Function<Location, Optional<String>> whyUneditable,
      Map<String, String> refused) {
    Map<Path, List<Correction.Change>> byFile = new TreeMap<>();
    Set<Edit> seen = new HashSet<>();
    for (Correction.Change change :
        corrections.stream().flatMap(each -> each.changes().stream()).toList()) {
      Location place = change.place();
      Optional<String> why = whyUneditable.apply(place);
      if (why.isPresent()) {
        refused.put(place.file(), why.get());
        continue;
      }
      try {
        Path file = Path.of(place.file()).toRealPath();
        if (seen.add(new Edit(file, place.line(), change.step()))) {
          byFile.computeIfAbsent(file, any -> new ArrayList<>()).add(change);
        }
      } catch (IOException e) {
        refused.put(place.file(), "it cannot be read: " + Failures.describe(e));
      }
    }
    return byFile;
  }
}
