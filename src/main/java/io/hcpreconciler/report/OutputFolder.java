package io.hcpreconciler.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.io.StagedFiles;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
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

  /** A file's text, which is made only as it is written. */
  private interface Text {
    void writeTo(Writer out) throws IOException;
  }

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
    Map<String, Text> files = new LinkedHashMap<>(patches(report));
    formats.forEach(format -> files.put(format.fileName(), out -> format.write(report, out)));
    try (StagedFiles staged = new StagedFiles()) {
      Files.createDirectories(folder.resolve(PatchFiles.FOLDER));
      List<String> stale = listed().filter(name -> !files.containsKey(name)).toList();
      String names = String.join("\n", files.keySet()) + "\n";
      // The old names stay listed until their files are gone, in case we are killed in between.
      stage(staged, LEDGER, out -> out.write(names + String.join("\n", stale)));
      for (Map.Entry<String, Text> file : files.entrySet()) {
        stage(staged, file.getKey(), file.getValue());
      }
      // Last, so that it never names a patch that is not there. `merge` makes the rest from it.
      staged.write(
          folder, folder.resolve(JsonReport.FILE), encoded(out -> JsonReport.write(report, out)));
      stale.forEach(name -> staged.remove(folder.resolve(name)));
      stage(staged, LEDGER, out -> out.write(names));
      staged.commit();
    } catch (IOException | RuntimeException e) {
      // Jackson and the templates wrap what the disk throws.
      if (Throwables.getCausalChain(e).stream().noneMatch(IOException.class::isInstance)) {
        Throwables.throwIfUnchecked(e);
      }
      throw new RunFailure(
          "cannot write the report to %s: %s; run again to resume"
              .formatted(folder, Failures.describe(e)),
          e);
    }
  }

  private void stage(StagedFiles staged, String name, Text text) throws IOException {
    staged.writeUnsynced(folder, folder.resolve(name), encoded(text));
  }

  private static StagedFiles.Content encoded(Text text) {
    return bytes -> {
      try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
        text.writeTo(out);
      }
    };
  }

  private static Map<String, Text> patches(Report report) {
    Map<String, Text> files = new TreeMap<>();
    report.clusters().stream()
        .flatMap(cluster -> cluster.findings().stream())
        .flatMap(finding -> Stream.ofNullable(finding.remedy()))
        .forEach(
            remedy -> {
              for (Step.Patch patch : remedy.patches()) {
                files.put(
                    patch.file(), out -> JsonReport.write(PatchOp.toJson(patch.patch()), out));
              }
              Remedy.Recreate recreate = remedy.recreate();
              if (recreate != null) {
                files.put(recreate.file(), out -> out.write(YamlWriter.write(recreate.manifest())));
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
