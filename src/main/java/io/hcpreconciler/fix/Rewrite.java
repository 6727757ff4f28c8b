package io.hcpreconciler.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A file's text before and after its corrections.
 *
 * @param name as the user knows it
 * @param file with symbolic links resolved
 */
record Rewrite(String name, Path file, Encoding encoding, String before, String after) {
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern SECRET = Pattern.compile("kind[\"']?:\\s*[\"']?Secret\\b");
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

  /** A unified diff, which ends up in logs and so must not show a Secret that shares the file. */
  String diff() {
    List<String> old = lines(before);
    int context = SECRET.matcher(before).find() ? 1 : 3;
    String diff =
        String.join(
            "\n",
            UnifiedDiffUtils.generateUnifiedDiff(
                name, name, old, DiffUtils.diff(old, lines(after)), context));
    return SECRET.matcher(diff).find()
        ? "# " + name + ": the diff is withheld, because it would show a Secret\n"
        : diff + "\n";
  }

  /** Writes all aside before any is moved into place, so that a full disk changes none. */
  static void writeAll(List<Rewrite> rewrites) {
    Map<Rewrite, Path> staged = new LinkedHashMap<>();
    List<String> written = new ArrayList<>();
    String name = "";
    try {
      for (Rewrite each : rewrites) {
        name = each.name;
        staged.put(each, Files.createTempFile(each.file.getParent(), ".hcp-reconciler-", ".tmp"));
        each.stage(Objects.requireNonNull(staged.get(each)));
      }
      for (Map.Entry<Rewrite, Path> each : staged.entrySet()) {
        name = each.getKey().name;
        Files.move(each.getValue(), each.getKey().file, StandardCopyOption.ATOMIC_MOVE);
        written.add(name);
      }
    } catch (IOException e) {
      staged.values().forEach(leftover -> leftover.toFile().delete());
      String state =
          written.isEmpty()
              ? "no file was changed"
              : "changed so far: " + String.join(", ", written);
      throw new RunFailure("cannot write " + name + ": " + Failures.describe(e) + "; " + state, e);
    }
  }

  private void stage(Path temporary) throws IOException {
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(name);
    }
    Files.write(temporary, encoding.encode(after));
    try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    PosixFileAttributeView view =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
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
