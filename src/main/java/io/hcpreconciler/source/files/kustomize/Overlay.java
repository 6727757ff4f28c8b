package io.hcpreconciler.source.files.kustomize;

import io.hcpreconciler.io.yaml.YamlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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

  /** Whether the text of any of its files passes the test, or cannot be read. */
  public boolean mayHold(Predicate<String> test) {
    return Stream.concat(layers.stream().map(Kustomization::file), files())
        .anyMatch(
            file -> {
              try {
                return test.test(Kustomization.text(file));
              } catch (IOException | YamlException e) {
                return true;
              }
            });
  }

  List<Kustomization.Part> parts() {
    return parts;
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
