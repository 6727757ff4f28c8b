package io.hcpreconciler.source.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Failures;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads every file that the user's paths lead to, once, and hashes what it reads. */
public final class FileWalk {
  private static final String STDIN = "-";
  private static final long MAX_FILE_BYTES = 1L << 30;

  /** A report names the kinds that it is about, and can be larger than one object may be. */
  static final Pattern OUR_REPORT =
      Pattern.compile(
          "\\{\\s*\"apiVersion\"\\s*:\\s*\""
              + Pattern.quote(Report.API_VERSION)
              + "\",\\s*\"run\"");

  private static final int REPORT_START = 128;

  private final PathFilter selection;
  private final InputStream stdin;
  private final MemoryBudget memory;
  private final LogFiles logs;
  private final MessageDigest digest = Digest.sha256();
  private final NavigableSet<String> visited = new TreeSet<>();
  private final Set<String> plainFiles = new HashSet<>();
  private final List<FileContents> files = new ArrayList<>();

  public FileWalk(PathFilter selection, InputStream stdin, MemoryBudget memory, LogFiles logs) {
    this.selection = selection;
    this.stdin = stdin;
    this.memory = memory;
    this.logs = logs;
  }

  /**
   * In the order of their paths, whatever the order on disk or in an archive. Kustomize is looked
   * for in {@code searchPath}.
   */
  public List<FileContents> read(List<String> paths, String searchPath) {
    List<InputFile> roots = paths.stream().map(FileWalk::locate).distinct().toList();
    for (InputFile root : roots) {
      if (!selection.isExcluded(root, InputFile.lastSegment(root.path()))) {
        readRoot(root);
      }
    }
    InsightsPath.setPodsAside(files, logs.insightsPods());
    new OverlayBuilds(files, selection, memory, digest, searchPath).run(plainFiles);
    files.addAll(UnappliedChanges.among(files, plainFiles));
    files.sort(Comparator.comparing(file -> file.entry().path()));
    return files;
  }

  /** The names of the files that are plain text on disk. */
  public Set<String> plainFiles() {
    return plainFiles;
  }

  public String digest() {
    return HexFormat.of().formatHex(digest.digest());
  }

  static InputFile locate(String given) {
    if (given.equals(STDIN)) {
      return InputFile.STDIN;
    }
    try {
      Path path = Path.of(given);
      if (given.isEmpty() || Files.notExists(path)) {
        throw new BadInput(
            (given.isEmpty() ? "''" : given)
                + ": no such file or folder"
                + (given.contains("://") ? "; download it first, or pipe it to --from -" : ""));
      }
      String absolute = path.toAbsolutePath().normalize().toString();
      return new InputFile(absolute.replace(File.separatorChar, '/'), given, true);
    } catch (InvalidPathException e) {
      throw new BadInput(Failures.describe(e), e);
    }
  }

  private void readRoot(InputFile root) {
    int before = files.size();
    boolean isStdin = root.equals(InputFile.STDIN);
    Path path = Path.of(isStdin ? "" : root.name());
    boolean isFolder = !isStdin && Files.isDirectory(path);
    boolean overlaps =
        visited.contains(root.path())
            || !visited.subSet(root.path() + "/", root.path() + "0").isEmpty();
    try {
      if (isFolder) {
        selection.walks(root);
        readFolder(root, path, "", new HashSet<>());
      } else if (isStdin) {
        readStream(root, stdin, null);
      } else {
        // A pipe, such as <(helm template), cannot be read through a channel that seeks.
        boolean regular = Files.isRegularFile(path);
        try (InputStream in =
            regular ? Files.newInputStream(path) : new FileInputStream(path.toFile())) {
          readStream(root, in, regular ? path : null);
        }
      }
    } catch (IOException e) {
      // Half of an archive would pass for a cluster with half of its nodes.
      files.subList(before, files.size()).clear();
      files.add(FileContents.unreadable(root, Failures.describe(e)));
    }
    if (!overlaps
        && files.subList(before, files.size()).stream().allMatch(FileContents::isSilent)) {
      String hint =
          isFolder ? " in .yaml, .yml or .json files; name an archive itself to read it" : "";
      files.add(FileContents.unreadable(root, "no Kubernetes objects found" + hint));
    }
  }

  private void readFolder(InputFile root, Path folder, String relative, Set<Path> entered)
      throws IOException {
    if (!entered.add(folder.toRealPath())) {
      return;
    }
    List<Path> children;
    try (Stream<Path> list = Files.list(folder)) {
      // Links last, so that a folder is known by its own name where it has one.
      children =
          list.sorted(
                  Comparator.<Path, Boolean>comparing(Files::isSymbolicLink)
                      .thenComparing(Path::getFileName))
              .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    for (Path child : children) {
      String name = (relative.isEmpty() ? "" : relative + "/") + child.getFileName();
      InputFile entry = root.child(name);
      try {
        if (Files.isDirectory(child)) {
          if (selection.entersFolder(root, name)) {
            readFolder(root, child, name, entered);
          }
        } else if (selection.readsFile(root, name)
            && (Files.isRegularFile(child) || !Files.exists(child))) {
          try (InputStream in = Files.newInputStream(child)) {
            plainFiles.add(entry.name());
            readManifest(entry, in, Files.size(child));
          }
        } else if (logs.areWanted()) {
          selection.logAt(root, name).ifPresent(log -> addLog(log, child));
        }
      } catch (IOException e) {
        selection.missed(entry);
        files.add(
            FileContents.unreadable(
                entry, Files.notExists(child) ? "it is a broken link" : Failures.describe(e)));
      }
    }
  }

  private void addLog(LogPath log, Path path) {
    File file = path.toFile();
    digest.update((log + " " + file.length() + " " + file.lastModified()).getBytes(UTF_8));
    logs.addFile(log, path);
  }

  private void readStream(InputFile entry, InputStream bytes, @Nullable Path file)
      throws IOException {
    InputStream in = new BufferedInputStream(bytes);
    long size = file == null ? 0 : Files.size(file);
    ContentType format = ContentType.of(in);
    if (format == ContentType.TEXT) {
      if (file != null) {
        plainFiles.add(entry.name());
      }
      readManifest(entry, in, size);
      return;
    }
    new Archive(entry, in, size, selection, logs, this::readManifest, this::noteRepeated)
        .read(format, file);
  }

  private void noteRepeated(InputFile entry) {
    memory.spend(2 * MemoryBudget.PER_RECORD + 3L * entry.path().length(), entry);
    files.add(
        FileContents.notice(
            entry,
            null,
            "the archive holds it again with other contents, and only the first was read; give the archives one by one"));
  }

  private void readManifest(InputFile entry, InputStream bytes, long size) throws IOException {
    if (!visited.add(entry.path())) {
      return;
    }
    LimitedStream meter =
        new LimitedStream(bytes, () -> MAX_FILE_BYTES, "a file is over 1 GiB, which is the limit");
    meter.expect(size);
    PushbackInputStream in = new PushbackInputStream(meter, REPORT_START);
    byte[] start = in.readNBytes(REPORT_START);
    in.unread(start);
    if (OUR_REPORT.matcher(new String(start, UTF_8)).lookingAt()) {
      return;
    }
    digest.update(("\n" + entry.path() + "\n").getBytes(UTF_8));
    memory.spend(2 * MemoryBudget.PER_RECORD + 3L * entry.path().length(), entry);
    files.add(
        ManifestReader.read(
            entry, new DigestInputStream(in, digest), memory, logs, selection.readsChanges()));
  }
}
