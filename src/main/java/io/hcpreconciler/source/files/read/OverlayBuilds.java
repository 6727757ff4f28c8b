package io.hcpreconciler.source.files.read;

import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.source.files.kustomize.FieldSources;
import io.hcpreconciler.source.files.kustomize.Kustomization;
import io.hcpreconciler.source.files.kustomize.KustomizeProgram;
import io.hcpreconciler.source.files.kustomize.Overlay;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what each kustomize overlay builds in the place of the files that it is built from. */
final class OverlayBuilds {
  private final List<FileContents> files;
  private final PathFilter selection;
  private final MemoryBudget memory;
  private final MessageDigest digest;
  private final String searchPath;

  /** By real path. */
  private final Map<Path, FileContents> walked = new LinkedHashMap<>();

  private final Set<Path> planned = new HashSet<>();
  private final List<Overlay> toBuild = new ArrayList<>();

  /** The files that are parts of an overlay, and those that count as written all the same. */
  private final Set<Path> parts = new HashSet<>();

  private final Set<Path> asWritten = new HashSet<>();

  OverlayBuilds(
      List<FileContents> files,
      PathFilter selection,
      MemoryBudget memory,
      MessageDigest digest,
      String searchPath) {
    this.files = files;
    this.selection = selection;
    this.memory = memory;
    this.digest = digest;
    this.searchPath = searchPath;
  }

  static boolean isKustomization(InputFile entry) {
    return Kustomization.NAMES.contains(InputFile.lastSegment(entry.path()));
  }

  /** {@code plainFiles} are the names of the files that are on disk. */
  void run(Set<String> plainFiles) {
    if (files.stream().noneMatch(file -> isKustomization(file.entry()))) {
      return;
    }
    noteArchives(plainFiles);
    files.stream()
        .filter(file -> plainFiles.contains(file.entry().name()))
        .forEach(file -> walked.putIfAbsent(file.entry().realPath(), file));
    List<Overlay> found = new ArrayList<>();
    walked.forEach(
        (path, file) -> {
          if (isKustomization(file.entry()) && file.objects().isEmpty()) {
            file.dropComplaints();
            Overlay.in(Objects.requireNonNull(path.getParent())).ifPresent(found::add);
          }
        });
    Set<Path> bases = found.stream().flatMap(Overlay::bases).collect(Collectors.toSet());
    found.stream().filter(overlay -> !bases.contains(overlay.top().folder())).forEach(this::plan);
    // What is left refers to itself in a circle.
    Set<Path> reached =
        found.stream()
            .filter(overlay -> planned.contains(overlay.top().folder()))
            .flatMap(Overlay::bases)
            .collect(Collectors.toSet());
    found.stream().filter(overlay -> !reached.contains(overlay.top().folder())).forEach(this::plan);
    buildAll(inner(found));
    parts.removeAll(asWritten);
    files.removeIf(
        file ->
            plainFiles.contains(file.entry().name())
                && !file.isBuilt()
                && !file.entry().named()
                && parts.contains(file.entry().realPath()));
  }

  /** The overlays that others are built on, and that may be applied by themselves too. */
  private List<Overlay> inner(List<Overlay> found) {
    Set<Path> used = toBuild.stream().flatMap(Overlay::bases).collect(Collectors.toSet());
    List<AppliedFolder> applied =
        files.stream().flatMap(file -> file.appliedFolders().stream()).toList();
    return found.stream()
        .filter(overlay -> used.contains(overlay.top().folder()))
        .filter(
            overlay ->
                toBuild.stream().noneMatch(each -> each.top().file().equals(overlay.top().file())))
        .filter(overlay -> !overlay.top().isComponent() && overlay.obstacles().isEmpty())
        .filter(
            overlay ->
                overlay.mayStandAlone()
                    || applied.stream()
                        .anyMatch(folder -> folder.is(entry(overlay.top().file()).folder())))
        .filter(overlay -> overlay.mayHold(KindMentions::namesAuthored))
        .toList();
  }

  private void plan(Overlay overlay) {
    Kustomization top = overlay.top();
    if (!planned.add(top.folder())) {
      return;
    }
    FileContents file = walked.get(top.file());
    if (top.isComponent()) {
      parts.addAll(overlay.patches().toList());
    } else if (top.isListing() && file != null && !file.entry().named() && isWalked(top)) {
      // It needs no program, and one overlay that fails costs none of the others.
      asWritten.addAll(top.paths());
      refuseIfHiding(top.obstacles());
      top.paths().stream()
          .filter(Files::isDirectory)
          .filter(base -> !isExcluded(file.entry(), top.folder().relativize(base)))
          .forEach(base -> Overlay.in(base).ifPresent(this::plan));
    } else if (overlay.mayHold(KindMentions::namesAuthored)) {
      parts.addAll(overlay.files().toList());
      toBuild.add(overlay);
    } else {
      refuseIfHiding(overlay.obstacles());
    }
  }

  private boolean isExcluded(InputFile listing, Path relative) {
    String folder = Path.of(listing.folder()).resolve(relative).normalize().toString();
    return selection.wasMissed(folder)
        || Kustomization.NAMES.stream().anyMatch(name -> selection.wasMissed(folder + "/" + name));
  }

  private static boolean isWalked(Kustomization listing) {
    return listing.paths().stream()
        .allMatch(path -> Files.isDirectory(path) || PathFilter.isManifest(path.toString()));
  }

  private void buildAll(List<Overlay> inner) {
    Set<Path> once = new HashSet<>();
    Set<String> shared =
        Stream.concat(toBuild.stream(), inner.stream())
            .flatMap(Overlay::files)
            .filter(path -> !once.add(path))
            .map(this::name)
            .collect(Collectors.toSet());
    Optional<KustomizeProgram> program = KustomizeProgram.find(searchPath);
    List<Overlay> waiting = new ArrayList<>();
    for (Overlay overlay : toBuild) {
      if (!overlay.obstacles().isEmpty()) {
        refuse(overlay.obstacles().get(0));
        fallBack(overlay);
      } else if (program.isEmpty()) {
        waiting.add(overlay);
        fallBack(overlay);
      } else {
        build(overlay, program.get(), shared).ifPresent(files::add);
      }
    }
    program.ifPresent(found -> buildInner(inner, found, shared));
    if (!waiting.isEmpty()) {
      String others =
          waiting.size() == 1 ? "" : ", nor " + Words.count(waiting.size() - 1, "other overlay");
      notice(
          waiting.get(0).top().file(),
          null,
          "not built" + others + ": no kustomize, kubectl or oc is on the PATH");
    }
  }

  /** An overlay whose objects pass through another unchanged has been checked with that one. */
  private void buildInner(List<Overlay> inner, KustomizeProgram program, Set<String> shared) {
    Set<List<Object>> checked =
        files.stream()
            .filter(FileContents::isBuilt)
            .flatMap(OverlayBuilds::specs)
            .collect(Collectors.toSet());
    for (Overlay overlay : inner) {
      build(overlay, program, shared)
          .filter(built -> !built.unread().isEmpty() || !specs(built).allMatch(checked::contains))
          .ifPresent(files::add);
    }
  }

  private static Stream<List<Object>> specs(FileContents built) {
    return built.objects().stream()
        .filter(object -> ManifestCheck.AUTHORED.contains(object.kind()))
        .map(object -> List.of(object.kind(), object.name(), object.json().path("spec")));
  }

  private Optional<FileContents> build(
      Overlay overlay, KustomizeProgram program, Set<String> shared) {
    Path file = overlay.top().file();
    try {
      byte[] built = program.build(overlay);
      digest.update(built);
      return Optional.of(
          ManifestReader.readBuilt(
              entry(file), built, memory, new FieldSources(overlay, this::name, shared)));
    } catch (IOException e) {
      notice(file, null, "not built by `" + program.command() + "`: " + Failures.describe(e));
      fallBack(overlay);
      return Optional.empty();
    }
  }

  /** A broken file stays for its complaint, which may well be why the build failed. */
  private void fallBack(Overlay overlay) {
    overlay
        .files()
        .filter(
            path ->
                !overlay.changesSpecs()
                    || (walked.get(path) != null && walked.get(path).isBroken()))
        .forEach(asWritten::add);
  }

  private void refuseIfHiding(List<Kustomization.Obstacle> obstacles) {
    obstacles.stream()
        .filter(Kustomization.Obstacle::hidesObjects)
        .findFirst()
        .ifPresent(this::refuse);
  }

  private void refuse(Kustomization.Obstacle obstacle) {
    notice(obstacle.file(), obstacle.line(), "not built: " + obstacle.reason());
  }

  private void notice(Path file, @Nullable Integer line, String reason) {
    files.add(FileContents.notice(entry(file), line, reason));
  }

  /** Nothing of an archive is written to disk, where kustomize would need it. */
  private void noteArchives(Set<String> plainFiles) {
    List<FileContents> packed =
        files.stream().filter(file -> !plainFiles.contains(file.entry().name())).toList();
    if (packed.stream()
        .flatMap(file -> file.objects().stream())
        .anyMatch(object -> ManifestCheck.AUTHORED.contains(object.kind()))) {
      packed.stream()
          .filter(FileContents::patchesOthers)
          .findFirst()
          .ifPresent(
              file ->
                  files.add(
                      FileContents.notice(
                          file.entry(), null, "overlays in an archive are not built; unpack it")));
    }
  }

  private String name(Path file) {
    return entry(file).name();
  }

  /** A base may lie outside the paths that the user gave. */
  private InputFile entry(Path file) {
    FileContents known = walked.get(file);
    if (known != null) {
      return known.entry();
    }
    boolean isAbsolute = Path.of(walked.values().iterator().next().entry().name()).isAbsolute();
    Path name = isAbsolute ? file : Path.of("").toAbsolutePath().relativize(file);
    return new InputFile(file.toString(), name.toString(), false);
  }
}
