package io.hcpreconciler.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The {@code --out} folder. It holds one run, and whatever else people have put there. */
public final class OutputFolder {
  /** Lists what we wrote, which is all that a later run may remove. */
  private static final String LEDGER = ".hcp-reconciler-files";

  private static final String STAGING = ".hcp-reconciler-staging-";

  private final Path folder;
  private final Set<Format> formats;

  public OutputFolder(Path folder, Collection<Format> formats) {
    this.folder = folder;
    this.formats = Set.copyOf(formats);
  }

  public Path path() {
    return folder;
  }

  /** Fails before the fleet is read, not after, and leaves nothing behind. */
  public void requireWritable() {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    try {
      Files.delete(Files.createTempDirectory(existing, STAGING));
    } catch (IOException e) {
      throw new BadInput("cannot write to --out " + folder + ": " + Failures.describe(e), e);
    }
    Path patches = folder.resolve(PatchFiles.FOLDER);
    if (Files.isDirectory(folder.resolve(JsonReport.FILE))
        || (Files.exists(patches) && !(Files.isDirectory(patches) && Files.isWritable(patches)))) {
      throw new BadInput(
          "cannot write to --out "
              + folder
              + ": its "
              + JsonReport.FILE
              + " or "
              + PatchFiles.FOLDER
              + " is in the way");
    }
  }

  /** Writes everything aside first, so that a full disk or a kill leaves the last report whole. */
  public void write(Report report) {
    try {
      Files.createDirectories(folder.resolve(PatchFiles.FOLDER));
      clearAbandonedStaging();
      Path staging = Files.createTempDirectory(folder, STAGING);
      try {
        publish(staging, stage(staging, report));
      } finally {
        delete(staging);
      }
    } catch (IOException e) {
      throw new RunFailure(
          "cannot write the report to "
              + folder
              + ": "
              + Failures.describe(e)
              + "; run again to resume",
          e);
    }
  }

  /**
   * Returns the files' names, with the report last: it must never name a patch that is not there.
   */
  private List<String> stage(Path staging, Report report) throws IOException {
    Files.createDirectory(staging.resolve(PatchFiles.FOLDER));
    List<String> names = new ArrayList<>();
    for (Map.Entry<String, String> patch : patches(report).entrySet()) {
      Files.writeString(staging.resolve(patch.getKey()), patch.getValue());
      names.add(patch.getKey());
    }
    for (Format format : formats) {
      try (Writer out = Files.newBufferedWriter(staging.resolve(format.fileName()))) {
        format.write(report, out);
      }
      names.add(format.fileName());
    }
    Path json =
        Files.write(staging.resolve(JsonReport.FILE), JsonReport.write(report).getBytes(UTF_8));
    try (FileChannel channel = FileChannel.open(json, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    names.add(JsonReport.FILE);
    return names;
  }

  private static Map<String, String> patches(Report report) {
    Map<String, String> files = new TreeMap<>();
    report.clusters().stream()
        .flatMap(cluster -> cluster.findings().stream())
        .flatMap(finding -> Stream.ofNullable(finding.remedy()))
        .forEach(
            remedy -> {
              for (Step.Patch patch : remedy.patches()) {
                files.put(patch.file(), JsonReport.write(PatchOp.toJson(patch.patch())));
              }
              if (remedy.recreate() != null) {
                files.put(remedy.recreate().file(), YamlWriter.write(remedy.recreate().manifest()));
              }
            });
    // A merged report's names come from files that anybody may have edited.
    files.keySet().stream()
        .filter(name -> !PatchFiles.isOurs(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new BadInput(
                  "the report names a patch file '"
                      + name
                      + "', which is not a name that we write");
            });
    return files;
  }

  private void publish(Path staging, List<String> names) throws IOException {
    Path ledger = folder.resolve(LEDGER);
    Set<String> stale =
        new TreeSet<>(
            Files.isRegularFile(ledger)
                ? new String(Files.readAllBytes(ledger), UTF_8)
                    .lines()
                    .filter(OutputFolder::isOurs)
                    .toList()
                : List.of());
    names.forEach(stale::remove);
    // The old names stay listed until their files are gone, in case we are killed in between.
    Files.write(staging.resolve(LEDGER), Stream.concat(names.stream(), stale.stream()).toList());
    Path settled = Files.write(staging.resolve("settled"), names);
    move(staging.resolve(LEDGER), ledger);
    for (String name : names) {
      move(staging.resolve(name), folder.resolve(name));
    }
    for (String name : stale) {
      Files.deleteIfExists(folder.resolve(name));
    }
    move(settled, ledger);
  }

  private static boolean isOurs(String name) {
    return PatchFiles.isOurs(name)
        || Arrays.stream(Format.values()).anyMatch(format -> format.fileName().equals(name));
  }

  /** Only old ones: a recent one may be that of a run beside us. */
  private void clearAbandonedStaging() throws IOException {
    long cutoff = System.currentTimeMillis() - Duration.ofMinutes(10).toMillis();
    try (var abandoned = Files.newDirectoryStream(folder, STAGING + "*")) {
      for (Path staging : abandoned) {
        long modified = staging.toFile().lastModified();
        if (modified != 0 && modified < cutoff) {
          delete(staging);
        }
      }
    }
  }

  private static void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  private static void delete(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
