package io.hcpreconciler.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.io.StagedFiles;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The {@code --out} folder. It holds one run, and whatever else people have put there. */
public final class OutputFolder {
  /** Lists what we wrote, which is all that a later run may remove. */
  private static final String LEDGER = ".hcp-reconciler-files";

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
      StagedFiles.requireWritable(existing);
    } catch (IOException e) {
      throw new BadInput("cannot write to --out " + folder + ": " + Failures.describe(e), e);
    }
    Path patches = folder.resolve(PatchFiles.FOLDER);
    if (Files.isDirectory(folder.resolve(JsonReport.FILE))
        || (Files.exists(patches) && !(Files.isDirectory(patches) && Files.isWritable(patches)))) {
      throw new BadInput(
          "cannot write to --out " + folder + ": its report.json or patches is in the way");
    }
  }

  /** A full disk or a kill leaves the last report whole. */
  public void write(Report report) {
    Map<String, String> files = new LinkedHashMap<>(patches(report));
    formats.forEach(format -> files.put(format.fileName(), format.render(report)));
    byte[] json = JsonReport.write(report).getBytes(UTF_8);
    try (StagedFiles staged = new StagedFiles()) {
      Files.createDirectories(folder.resolve(PatchFiles.FOLDER));
      List<String> stale = listed().filter(name -> !files.containsKey(name)).toList();
      String names = String.join("\n", files.keySet()) + "\n";
      // The old names stay listed until their files are gone, in case we are killed in between.
      stage(staged, LEDGER, names + String.join("\n", stale));
      for (Map.Entry<String, String> file : files.entrySet()) {
        stage(staged, file.getKey(), file.getValue());
      }
      // Last, so that it never names a patch that is not there. `merge` makes the rest from it.
      staged.write(folder, folder.resolve(JsonReport.FILE), out -> out.write(json));
      stale.forEach(name -> staged.remove(folder.resolve(name)));
      stage(staged, LEDGER, names);
      staged.commit();
    } catch (IOException e) {
      throw new RunFailure(
          "cannot write the report to %s: %s; run again to resume"
              .formatted(folder, Failures.describe(e)),
          e);
    }
  }

  private void stage(StagedFiles staged, String name, String text) throws IOException {
    staged.writeUnsynced(folder, folder.resolve(name), out -> out.write(text.getBytes(UTF_8)));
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
    for (String name : files.keySet()) {
      if (!PatchFiles.isOurs(name)) {
        throw new BadInput(
            "the report names a patch file '" + name + "', which is not a name that we write");
      }
    }
    return files;
  }

  private Stream<String> listed() throws IOException {
    Path ledger = folder.resolve(LEDGER);
    return Files.isRegularFile(ledger)
        ? new String(Files.readAllBytes(ledger), UTF_8).lines().filter(OutputFolder::isOurs)
        : Stream.empty();
  }

  private static boolean isOurs(String name) {
    return PatchFiles.isOurs(name)
        || Arrays.stream(Format.values()).anyMatch(format -> format.fileName().equals(name));
  }
}
