package io.hcpreconciler.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * Files that change together. All are written aside before the first is renamed into place, so a
 * full disk changes none, and a kill leaves each one whole. Several threads may write.
 */
public final class StagedFiles implements AutoCloseable {
  /** Hidden, so that a draft is never read as a manifest. */
  private static final String STAGING = ".hcp-reconciler-staging-";

  /** A younger staging folder may be that of a run beside us. */
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

  /** Writes a file's bytes, and may close the stream. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Without a draft, the file is removed. */
  private record Replacement(Path file, @Nullable Path draft) {}

  private final Map<Path, Path> stagingByFolder = new HashMap<>();
  private final List<Replacement> replacements = new ArrayList<>();
  private int committed;

  /** Fails if nothing could be staged in the folder, and leaves nothing behind. */
  public static void requireWritable(Path folder) throws IOException {
    Files.delete(Files.createTempDirectory(folder, STAGING));
  }

  /**
   * Stages and syncs a file that belongs in {@code folder} or below it. Returns its draft, which no
   * other user can reach.
   */
  public Path write(Path folder, Path file, Content content) throws IOException {
    Path draft = writeUnsynced(folder, file, content);
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    return draft;
  }

  /** For a file that can be made again after a power cut: a sync costs milliseconds for each. */
  public Path writeUnsynced(Path folder, Path file, Content content) throws IOException {
    Path draft = reserve(folder, file);
    try (OutputStream out = Files.newOutputStream(draft)) {
      content.writeTo(out);
    }
    return draft;
  }

  public synchronized void remove(Path file) {
    replacements.add(new Replacement(file, null));
  }

  /** Renames and removes, in the order of the calls. */
  public synchronized void commit() throws IOException {
    for (Replacement each : replacements) {
      if (each.draft == null) {
        Files.deleteIfExists(each.file);
      } else {
        Files.move(each.draft, each.file, StandardCopyOption.ATOMIC_MOVE);
      }
      committed++;
    }
  }

  /** How far {@link #commit} came. */
  public synchronized int committed() {
    return committed;
  }

  /** Drops what was not committed. What cannot be deleted now, a later write clears. */
  @Override
  public synchronized void close() {
    stagingByFolder
        .values()
        .forEach(staging -> FileSystemUtils.deleteRecursively(staging.toFile()));
  }

  private synchronized Path reserve(Path folder, Path file) throws IOException {
    Path staging = stagingByFolder.get(folder);
    if (staging == null) {
      staging = Files.createTempDirectory(folder, STAGING);
      stagingByFolder.put(folder, staging);
      // By the file system's clock, which on a network may not be ours.
      long cutoff = staging.toFile().lastModified() - ABANDONED_AFTER.toMillis();
      try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, STAGING + "*")) {
        for (Path other : all) {
          if (other.toFile().lastModified() < cutoff) {
            FileSystemUtils.deleteRecursively(other.toFile());
          }
        }
      }
    }
    Path draft = staging.resolve(replacements.size() + ".tmp");
    replacements.add(new Replacement(file, draft));
    return draft;
  }
}
