package io.hcpreconciler.source.files.read;

import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.source.files.kustomize.Overlay;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Says where Flux or Argo CD would apply a cluster otherwise than it was checked. */
final class UnappliedChanges {
  private UnappliedChanges() {}

  /** {@code plainFiles} are the names of the files that are on disk. */
  static List<FileContents> among(List<FileContents> files, Set<String> plainFiles) {
    List<FileContents> notices = new ArrayList<>();
    for (FileContents file : files) {
      for (AppliedFolder folder : file.appliedFolders()) {
        folder.changes().stream()
            .filter(
                change ->
                    change.reach() == AppliedFolder.Reach.ANY
                        || files.stream()
                            .anyMatch(each -> isReached(each, folder, change, plainFiles)))
            .map(change -> FileContents.notice(file.entry(), change.line(), why(folder, change)))
            .forEach(notices::add);
      }
    }
    return notices;
  }

  private static boolean isReached(
      FileContents file, AppliedFolder folder, AppliedFolder.Change change, Set<String> plain) {
    boolean needsVariable = change.reach() == AppliedFolder.Reach.WITH_VARIABLES;
    InputFile entry = file.entry();
    if (!folder.holds(entry)) {
      return false;
    } else if (OverlayBuilds.isKustomization(entry)
        && !file.isBuilt()
        && plain.contains(entry.name())) {
      // Its bases may lie outside the folder.
      return Overlay.in(Objects.requireNonNull(entry.realPath().getParent()))
          .filter(
              overlay ->
                  overlay.mayHold(
                      text ->
                          KindMentions.namesAuthored(text)
                              && (!needsVariable || text.contains("${"))))
          .isPresent();
    }
    return needsVariable
        ? file.hasVariables()
        : file.objects().stream().anyMatch(each -> ManifestCheck.AUTHORED.contains(each.kind()));
  }

  private static String why(AppliedFolder folder, AppliedFolder.Change change) {
    return "not read: %s changes what it applies with `%s`, and the files are checked without that; render it and pipe it to --from -, or --exclude this file"
        .formatted(folder.by(), change.field());
  }
}
