package io.hcpreconciler.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import io.hcpreconciler.fix.edit.EditedText;
import io.hcpreconciler.fix.edit.SecretLines;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.StagedFiles;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import io.hcpreconciler.support.SafeText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * A file's text before and after its corrections.
 *
 * @param name as the user knows it
 * @param file with symbolic links resolved
 */
record Rewrite(String name, Path file, Encoding encoding, String before, EditedText edited) {
  private static final int MAX_BYTES = 16 << 20;
  private static final String NO_NEWLINE = "\n\\ No newline at end of file";

  /** Throws {@link Uneditable} if the changes cannot be made exactly. */
  static Rewrite of(String name, Path file, List<Correction.Change> changes) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new Uneditable("it is larger than 16 MiB, which is the limit for editing");
      }
      byte[] bytes = Files.readAllBytes(file);
      String text = Encoding.decode(bytes);
      Manifest manifest = new Manifest(text);
      changes.forEach(change -> manifest.patch(change.place().line(), change.step()));
      return new Rewrite(name, file, Encoding.of(bytes), text, manifest.edited());
    } catch (YamlException e) {
      throw new Uneditable(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new Uneditable("it cannot be read: " + Failures.describe(e));
    }
  }

  String after() {
    return edited.text();
  }

  /**
   * A unified diff, which ends up in logs and so must not show a credential that shares the file.
   */
  String diff() {
    List<String> old = lines(before);
    Patch<String> patch = difference(old, lines(after()));
    BitSet secretBefore = SecretLines.in(before);
    BitSet secretAfter = SecretLines.in(after());
    int widest = secretBefore.isEmpty() && hidden(before).equals(before) ? 3 : 1;
    for (int context = widest; context >= 0; context--) {
      int around = context;
      if (patch.getDeltas().stream()
          .noneMatch(
              delta ->
                  shows(delta.getSource(), around, secretBefore)
                      || shows(delta.getTarget(), 0, secretAfter))) {
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(name, name, old, patch, context);
        return hidden(String.join("\n", diff)) + "\n";
      }
    }
    return "# " + name + ": the diff is withheld, because it would show a Secret\n";
  }

  private static boolean shows(Chunk<String> chunk, int context, BitSet secret) {
    int next = secret.nextSetBit(Math.max(0, chunk.getPosition() - context));
    return next >= 0 && next < chunk.getPosition() + chunk.size() + context;
  }

  /** Piece by piece: comparing whole texts takes time with the square of the number of edits. */
  private Patch<String> difference(List<String> old, List<String> changed) {
    List<EditedText.Cut> ends = new ArrayList<>(edited.cuts());
    ends.add(new EditedText.Cut(old.size(), changed.size()));
    List<Change> changes = new ArrayList<>();
    EditedText.Cut start = new EditedText.Cut(0, 0);
    for (EditedText.Cut end : ends) {
      for (Change change :
          new MyersDiff<String>()
              .computeDiff(
                  old.subList(start.before(), end.before()),
                  changed.subList(start.after(), end.after()),
                  null)) {
        changes.add(
            new Change(
                change.deltaType,
                start.before() + change.startOriginal,
                start.before() + change.endOriginal,
                start.after() + change.startRevised,
                start.after() + change.endRevised));
      }
      start = end;
    }
    return Patch.generate(old, changed, changes);
  }

  private static String hidden(String text) {
    return SafeText.withoutCredentials(text);
  }

  /** A full disk changes none, and nor does an edit that somebody else makes meanwhile. */
  static void writeAll(List<Rewrite> rewrites) {
    List<String> names = rewrites.stream().map(Rewrite::name).toList();
    StagedFiles staged = new StagedFiles();
    int ready = 0;
    try (staged) {
      for (; ready < rewrites.size(); ready++) {
        rewrites.get(ready).stage(staged);
      }
      staged.commit();
    } catch (IOException e) {
      List<String> written = names.subList(0, staged.committed());
      String name = names.get(ready < names.size() ? ready : written.size());
      String state =
          written.isEmpty()
              ? "no file was changed"
              : "changed so far: " + String.join(", ", written);
      throw new RunFailure("cannot write " + name + ": " + Failures.describe(e) + "; " + state, e);
    }
  }

  private void stage(StagedFiles staged) throws IOException {
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(name);
    }
    Path draft =
        staged.write(
            Objects.requireNonNull(file.getParent()),
            file,
            out -> out.write(encoding.encode(after())));
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view != null) {
      PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
      try {
        view.setGroup(old.group());
        view.setOwner(old.owner());
      } catch (FileSystemException notPermitted) {
        // Only root can give a file away. It becomes ours, as it would with any editor.
      }
      view.setPermissions(old.permissions());
    }
    if (!Arrays.equals(Files.readAllBytes(file), encoding.encode(before))) {
      throw new IOException("somebody else has just changed it");
    }
  }

  /** Carriage returns and the byte order mark stay, so that patch(1) takes the diff. */
  private List<String> lines(String text) {
    String marked =
        encoding.hasByteOrderMark() && encoding.charset().equals(UTF_8) ? "\uFEFF" + text : text;
    List<String> lines = new ArrayList<>(List.of(marked.split("\n", -1)));
    String last = lines.remove(lines.size() - 1);
    if (!last.isEmpty()) {
      lines.add(last + NO_NEWLINE);
    }
    return lines;
  }
}
