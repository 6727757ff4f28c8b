package io.hcpreconciler.fix.repository;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A file, or an overlay's folder.
 *
 * @param path absolute, with links as they are
 * @param name as the user would open it
 * @param isNamed whether it is itself one of the user's paths
 */
record Place(Path path, String name, boolean isFolder, boolean isNamed) {
  Path folder() {
    return isFolder ? path : Objects.requireNonNull(path.getParent());
  }

  /** The last first. The folders above a Git repository say nothing of its contents. */
  List<String> segments() {
    Path root = folder();
    while (root != null && !Files.exists(root.resolve(".git"))) {
      root = root.getParent();
    }
    Path shown =
        root == null || root.getParent() == null
            ? Path.of(name)
            : root.getParent().relativize(path);
    int count = Math.min(shown.normalize().getNameCount(), path.getNameCount());
    return IntStream.rangeClosed(1, count)
        .mapToObj(up -> path.getName(path.getNameCount() - up).toString())
        .toList();
  }

  /** For a path from the top of the repository, wherever that is. */
  boolean isBelow(String relative) {
    return (folder() + "/").contains("/" + relative + "/");
  }
}
