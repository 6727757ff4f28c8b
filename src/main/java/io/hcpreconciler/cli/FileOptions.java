package io.hcpreconciler.cli;

import io.hcpreconciler.source.files.FileSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Files to read in place of a live cluster. */
final class FileOptions {
  @Option(
      names = "--from",
      paramLabel = "PATH",
      description =
          "Read a manifest, folder, archive or - (stdin), not a live cluster. Repeatable.")
  List<String> from = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave out these files. Repeatable.")
  List<String> excludes = new ArrayList<>();

  @Option(
      names = "--now",
      paramLabel = "TIMESTAMP",
      description = "The time to judge files by. Default: their newest timestamp.")
  @Nullable Instant now;

  /** Empty without {@code --from}. */
  Optional<FileSource> open(Invocation invocation, LiveOptions live) {
    Options.require(!from.isEmpty() || now == null, "--now is for files; give --from");
    return from.isEmpty()
        ? Optional.empty()
        : Optional.of(open(from, invocation).on(live.hubOfFiles()));
  }

  FileSource open(List<String> paths, Invocation invocation) {
    return new FileSource(paths, excludes, invocation.terminal().in(), now, invocation.clock());
  }
}
