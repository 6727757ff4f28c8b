package io.hcpreconciler.source.files.read;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.support.Failures;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Names the files on disk that {@link FileWalk} would read, for a caller that needs them whole. */
public final class ManifestFiles {
  private ManifestFiles() {}

  /** A file that links lead to is named once for each way to it. */
  public static List<InputFile> in(
      List<String> paths, List<String> excludes, Consumer<Unread> unread) {
    PathFilter filter = new PathFilter(excludes, false);
    Map<String, InputFile> found = new TreeMap<>();
    for (InputFile root : paths.stream().map(FileWalk::locate).toList()) {
      if (filter.isExcluded(root, InputFile.lastSegment(root.path()))) {
        continue;
      } else if (!Files.isDirectory(Path.of(root.name()))) {
        found.put(root.path(), root);
        continue;
      }
      try {
        Files.walkFileTree(
            Path.of(root.name()),
            EnumSet.of(FileVisitOption.FOLLOW_LINKS),
            Integer.MAX_VALUE,
            new Visitor(root, filter, file -> found.putIfAbsent(file.path(), file), unread));
      } catch (IOException e) {
        unread.accept(new Unread(root.name(), null, Failures.describe(e)));
      }
    }
    return List.copyOf(found.values());
  }

  public static boolean isReport(String text) {
    return FileWalk.OUR_REPORT.matcher(text).lookingAt();
  }

  private static final class Visitor extends SimpleFileVisitor<Path> {
    private final InputFile root;
    private final PathFilter filter;
    private final Consumer<InputFile> found;
    private final Consumer<Unread> unread;

    Visitor(InputFile root, PathFilter filter, Consumer<InputFile> found, Consumer<Unread> unread) {
      this.root = root;
      this.filter = filter;
      this.found = found;
      this.unread = unread;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return relative(folder).isEmpty() || filter.entersFolder(root, relative(folder))
          ? FileVisitResult.CONTINUE
          : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (!attributes.isOther() && filter.readsFile(root, relative(file))) {
        found.accept(root.child(relative(file)));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) {
      if (!(e instanceof FileSystemLoopException) && filter.entersFolder(root, relative(file))) {
        unread.accept(new Unread(file.toString(), null, Failures.describe(e)));
      }
      return FileVisitResult.CONTINUE;
    }

    private String relative(Path path) {
      return Path.of(root.name()).relativize(path).toString();
    }
  }
}
