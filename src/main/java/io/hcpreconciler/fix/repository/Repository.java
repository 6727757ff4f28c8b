package io.hcpreconciler.fix.repository;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.objects.Authored;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.kustomize.Kustomization;
import io.hcpreconciler.source.files.kustomize.KustomizeProgram;
import io.hcpreconciler.source.files.kustomize.Overlay;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.ManifestFiles;
import io.hcpreconciler.support.Failures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the user's paths declare, with each kustomize overlay in the place of its files. */
public final class Repository {
  /** What could not be read or built, and may hold an object that is looked for. */
  record Gap(Place place, Unread why, Predicate<String> mentions) {}

  private final List<Declaration> declarations = new ArrayList<>();
  private final Set<Delivery> deliveries = new LinkedHashSet<>();
  private final List<Gap> gaps = new ArrayList<>();

  /** By real path. */
  private final Map<Path, List<InputFile>> files = new LinkedHashMap<>();

  private final Map<Path, Set<String>> users = new HashMap<>();
  private final Set<Path> planned = new HashSet<>();
  private final Set<Path> listed = new HashSet<>();
  private final List<Overlay> overlays = new ArrayList<>();
  private final Set<Path> roots = new HashSet<>();
  private final Pattern wanted;
  private final boolean seesAll;

  /** Only what names one of {@code kinds} is built, or missed if it cannot be read. */
  public Repository(
      List<String> paths, List<String> excludes, Set<String> kinds, String searchPath) {
    wanted = Pattern.compile("\\x00|\\b(" + String.join("|", kinds) + ")(List)?\\b");
    seesAll = excludes.isEmpty();
    List<InputFile> found =
        ManifestFiles.in(
            paths,
            excludes,
            why ->
                gaps.add(
                    new Gap(
                        new Place(absolute(why.file()), why.file(), true, false),
                        why,
                        any -> true)));
    paths.forEach(path -> roots.add(absolute(path)));
    found.forEach(
        file -> files.computeIfAbsent(file.realPath(), any -> new ArrayList<>()).add(file));
    findOverlays();
    Set<Path> parts = Set.copyOf(users.keySet());
    files.forEach(
        (path, ways) -> {
          boolean isPlain = !parts.contains(path) || listed.contains(path);
          if (isKustomization(path)) {
            return;
          }
          for (InputFile way : ways) {
            if (isPlain) {
              users(path).add(way.name());
            }
            read(new PlainFile(place(way), path, way.name(), users(path), true), isPlain);
          }
        });
    Optional<KustomizeProgram> program = KustomizeProgram.find(searchPath);
    overlays.forEach(overlay -> build(overlay, program));
  }

  public List<Unread> unread() {
    return gaps.stream().map(Gap::why).distinct().toList();
  }

  List<Declaration> declarations() {
    return declarations;
  }

  Set<Delivery> deliveries() {
    return deliveries;
  }

  List<Gap> gaps() {
    return gaps;
  }

  private void findOverlays() {
    List<Overlay> found =
        files.keySet().stream()
            .filter(Repository::isKustomization)
            .flatMap(file -> Overlay.in(Objects.requireNonNull(file.getParent())).stream())
            .toList();
    Set<Path> bases = found.stream().flatMap(Overlay::bases).collect(Collectors.toSet());
    // Neither a base nor a patch is ever taken for a manifest of its own.
    found.stream().flatMap(Overlay::files).forEach(this::users);
    found.stream()
        .filter(each -> !each.top().isComponent())
        .filter(each -> !bases.contains(each.top().folder()) || place(each).isNamed())
        .forEach(this::plan);
  }

  /** A kustomization that only lists what lies below it stands for each of those. */
  private void plan(Overlay overlay) {
    Kustomization top = overlay.top();
    if (!planned.add(top.folder())) {
      return;
    } else if (top.isListing()
        && top.obstacles().isEmpty()
        && top.paths().stream().allMatch(path -> path.startsWith(top.folder()))
        && top.paths().stream().noneMatch(path -> path.endsWith("base"))) {
      listed.addAll(top.paths());
      top.paths().stream()
          .flatMap(path -> Overlay.in(path).stream())
          .filter(inner -> files.containsKey(inner.top().file()))
          .forEach(this::plan);
      return;
    }
    overlays.add(overlay);
    Stream.concat(overlay.files(), overlay.kustomizations())
        .forEach(file -> users(file).add(place(overlay).name()));
  }

  private void read(PlainFile file, boolean isDeployed) {
    String text = "";
    try {
      byte[] bytes = Drafts.bytes(file.file());
      text = new String(bytes, StandardCharsets.ISO_8859_1);
      text = Encoding.decode(bytes);
      if (!ManifestFiles.isReport(text)
          && (wanted.matcher(text).find()
              || text.contains(Kind.HOSTED_CLUSTER.kind())
              || Delivery.MENTION.matcher(text).find())) {
        List<Declaration> found = declared(file);
        found.stream().flatMap(Delivery::of).forEach(deliveries::add);
        declarations.addAll(isDeployed ? found : List.of());
      }
    } catch (IOException e) {
      gaps.add(
          new Gap(file.place(), new Unread(file.name(), null, Failures.describe(e)), any -> true));
    } catch (YamlException e) {
      String seen = text.replace("\0", "");
      if (isDeployed && wanted.matcher(text).find()) {
        gaps.add(
            new Gap(file.place(), new Unread(file.name(), e.line(), e.reason()), seen::contains));
      }
    }
  }

  private void build(Overlay overlay, Optional<KustomizeProgram> program) {
    Place place = place(overlay);
    boolean hidesObjects =
        overlay.obstacles().stream().anyMatch(Kustomization.Obstacle::hidesObjects);
    if (!overlay.mayHold(text -> wanted.matcher(text).find())) {
      return;
    }
    Unread why;
    if (!overlay.obstacles().isEmpty()) {
      Kustomization.Obstacle first = overlay.obstacles().get(0);
      why = new Unread(name(first.file()), first.line(), "not built: " + first.reason());
    } else if (program.isEmpty()) {
      why =
          new Unread(
              name(overlay.top().file()),
              null,
              "not built: no kustomize, kubectl or oc is on the PATH");
    } else {
      try {
        declarations.addAll(
            declared(
                new BuiltOverlay(
                    place, overlay, program.get(), this::name, file -> isOwn(overlay, file))));
        return;
      } catch (IOException | YamlException e) {
        why =
            new Unread(
                name(overlay.top().file()),
                null,
                "not built by `" + program.get().command() + "`: " + Failures.describe(e));
      }
    }
    if (overlay.changesSpecs() || hidesObjects) {
      gaps.add(new Gap(place, why, word -> overlay.mayHold(text -> text.contains(word))));
    } else {
      overlay
          .files()
          .forEach(
              file ->
                  read(
                      new PlainFile(
                          place, file, name(file), users(file), isEditable(overlay, file)),
                      true));
    }
  }

  private static List<Declaration> declared(Deployable from) throws IOException {
    List<JsonNode> documents = from.documents(new Drafts());
    return IntStream.range(0, documents.size())
        .boxed()
        .flatMap(i -> Declaration.in(from, i, documents.get(i)).stream())
        .filter(
            each ->
                Authored.KINDS.stream().anyMatch(each::is)
                    || Delivery.of(each).findAny().isPresent())
        .toList();
  }

  private boolean isOwn(Overlay overlay, Path file) {
    return users(file).size() == 1 && isEditable(overlay, file);
  }

  /** A folder elsewhere may be applied by itself too, unless it is called a base. */
  private boolean isEditable(Overlay overlay, Path file) {
    return file.startsWith(overlay.top().folder())
        || (seesAll
            && files.containsKey(file)
            && overlay.top().folder().relativize(file).toString().matches("(.*/)?bases?/.*"));
  }

  private Set<String> users(Path file) {
    return users.computeIfAbsent(file, any -> new TreeSet<>());
  }

  private String name(Path file) {
    List<InputFile> ways = files.get(file);
    return ways != null ? ways.get(0).name() : absolute("").relativize(file).toString();
  }

  private Place place(InputFile file) {
    return new Place(Path.of(file.path()), file.name(), false, file.named());
  }

  private Place place(Overlay overlay) {
    InputFile file = Objects.requireNonNull(files.get(overlay.top().file())).get(0);
    Path folder = Path.of(file.folder());
    String name = InputFile.parent(file.name());
    return new Place(
        folder, name.isEmpty() ? "." : name, true, file.named() || roots.contains(folder));
  }

  private static boolean isKustomization(Path file) {
    return Kustomization.NAMES.stream().anyMatch(file::endsWith);
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize();
  }
}
