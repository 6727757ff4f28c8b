package io.hcpreconciler.source.files.kustomize;

import io.hcpreconciler.io.yaml.YamlException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A kustomization with all the bases, components and patches that its build would use. */
public final class Overlay {
  private final List<Kustomization> layers = new ArrayList<>();
  private final List<Kustomization.Part> parts = new ArrayList<>();
  private final Set<Path> entered = new HashSet<>();

  private Overlay() {}

  /** Empty if the folder, a real path, has no kustomization. */
  public static Optional<Overlay> in(Path folder) {
    Overlay overlay = new Overlay();
    overlay.enter(folder);
    return overlay.layers.isEmpty() ? Optional.empty() : Optional.of(overlay);
  }

  public Kustomization top() {
    return layers.get(0);
  }

  /** The folders of its bases and components. */
  public Stream<Path> bases() {
    return layers.stream().skip(1).map(Kustomization::folder);
  }

  /** Its resources and patches. */
  public Stream<Path> files() {
    return parts.stream()
        .filter(part -> part.inline().isEmpty())
        .map(Kustomization.Part::path)
        .distinct();
  }

  public Stream<Path> patches() {
    return parts.stream()
        .filter(part -> part.isPatch() && part.inline().isEmpty())
        .map(Kustomization.Part::path);
  }

  public List<Kustomization.Obstacle> obstacles() {
    return layers.stream().flatMap(layer -> layer.obstacles().stream()).toList();
  }

  /** If not, its resources can be checked as they are written. */
  public boolean changesSpecs() {
    return layers.stream().anyMatch(Kustomization::changesSpecs);
  }

  /**
   * Whether it may be applied by itself, even though another is built on it. One that changes
   * nothing, or lies in a folder called base, is taken to be only a part of those that use it.
   */
  public boolean mayStandAlone() {
    Path folder = top().folder();
    boolean isCalledBase =
        Stream.of(folder, Objects.requireNonNullElse(folder.getParent(), folder))
            .anyMatch(each -> each.endsWith("base") || each.endsWith("bases"));
    return top().changesSpecs() && !isCalledBase;
  }

  /** Whether the text of any of its files passes the test, or cannot be read. */
  public boolean mayHold(Predicate<String> test) {
    return Stream.concat(kustomizations(), files())
        .anyMatch(
            file -> {
              try {
                return test.test(Kustomization.text(file));
              } catch (IOException | YamlException e) {
                return true;
              }
            });
  }

  /** In the order in which they are applied. */
  public List<Kustomization.Part> parts() {
    return parts;
  }

  /** Its own file, and those of its bases and components. */
  public Stream<Path> kustomizations() {
    return layers.stream().map(Kustomization::file);
  }

  /** Lays its files out below an empty folder, with {@code texts} in the place of some. */
  Overlay copyTo(Path root, Map<Path, String> texts) throws IOException {
    UnaryOperator<Path> copy =
        path -> root.resolve(Objects.requireNonNull(path.getRoot()).relativize(path));
    List<Path> named =
        Stream.of(kustomizations(), files(), layers.stream().flatMap(Kustomization::mentioned))
            .flatMap(paths -> paths)
            .distinct()
            .toList();
    for (Path path : named) {
      if (Files.isRegularFile(path)) {
        String text = texts.getOrDefault(path, texts.get(path.toRealPath()));
        Files.createDirectories(Objects.requireNonNull(copy.apply(path).getParent()));
        Files.write(
            copy.apply(path),
            text == null ? Files.readAllBytes(path) : text.getBytes(StandardCharsets.UTF_8));
      }
    }
    for (Path path : named) {
      if (Files.isDirectory(path) && Files.notExists(copy.apply(path))) {
        Files.createDirectories(Objects.requireNonNull(copy.apply(path).getParent()));
        Files.createSymbolicLink(copy.apply(path), copy.apply(path.toRealPath()));
      }
    }
    return in(copy.apply(top().folder()))
        .filter(copied -> copied.obstacles().isEmpty())
        .orElseThrow(() -> new IOException("a copy of it cannot be built"));
  }

  private void enter(Path folder) {
    if (!entered.add(folder)) {
      return;
    }
    for (String name : Kustomization.NAMES) {
      if (Files.exists(folder.resolve(name))) {
        Kustomization layer = new Kustomization(folder.resolve(name));
        layers.add(layer);
        for (Kustomization.Part part : layer.parts()) {
          if (Files.isDirectory(part.path())) {
            enter(part.path());
          } else {
            parts.add(part);
          }
        }
      }
    }
  }
}
