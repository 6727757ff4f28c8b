package io.hcpreconciler.source.files;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Destination;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.AssembledHosts;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.files.layout.ClusterAssembly;
import io.hcpreconciler.source.files.read.FileCluster;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.FileWalk;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.LogFiles;
import io.hcpreconciler.source.files.read.MemoryBudget;
import io.hcpreconciler.source.files.read.PathFilter;
import io.hcpreconciler.source.files.read.SnapshotPart;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Location;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clusters from manifests, dump folders, archives, snapshots and standard input. */
public final class FileSource implements Source {
  private static final int MAX_SHOWN = 10;

  private record Parsed(
      String identity,
      Inventory inventory,
      Map<ClusterId, FileCluster> clusters,
      Instant clockTime,
      List<FileContents> files,
      LogFiles logs,
      Set<String> plainFiles,
      Map<Location, String> uneditable) {}

  private final List<String> paths;
  private final List<String> excludes;
  private final InputStream stdin;
  private final @Nullable Instant now;
  private final Clock clock;
  private final long heap;
  private final String searchPath;
  private LogChoice logChoice = LogChoice.NONE;
  private Hub hub = Hub.UNNAMED;
  private boolean readsChanges;
  private @Nullable Parsed parsed;
  private @Nullable Map<Map.Entry<Location, String>, List<FileObject>> byStart;

  /**
   * Reads nothing until it is asked for something.
   *
   * @param paths files, folders or archives; {@code -} is {@code stdin}
   * @param now the time to judge by, instead of the newest that the files tell of
   */
  public FileSource(
      List<String> paths,
      List<String> excludes,
      InputStream stdin,
      @Nullable Instant now,
      Clock clock) {
    this(
        paths,
        excludes,
        stdin,
        now,
        clock,
        Runtime.getRuntime().maxMemory(),
        Objects.requireNonNullElse(System.getenv("PATH"), ""));
  }

  FileSource(
      List<String> paths,
      List<String> excludes,
      InputStream stdin,
      @Nullable Instant now,
      Clock clock,
      long heap,
      String searchPath) {
    this.paths = List.copyOf(paths);
    this.excludes = List.copyOf(excludes);
    this.stdin = stdin;
    this.now = now;
    this.clock = clock;
    this.heap = heap;
    this.searchPath = searchPath;
  }

  /** Before the first read: the hub of the clusters that do not name theirs. */
  public FileSource on(Hub given) {
    hub = given;
    return this;
  }

  /** Has it read logs too. Call it before anything is read. */
  public FileSource reading(LogChoice choice) {
    logChoice = choice;
    return this;
  }

  @Override
  public synchronized void close() {
    if (parsed != null) {
      parsed.logs().close();
    }
  }

  /** Before the first read: keeps what only {@code explain} or an upgrade needs too. */
  public synchronized FileSource withChanges() {
    readsChanges = true;
    return this;
  }

  @Override
  public String identity() {
    return parsed().identity();
  }

  @Override
  public Inventory inventory() {
    return parsed().inventory();
  }

  @Override
  public Cluster load(ClusterId id) {
    Parsed all = parsed();
    FileCluster outline = all.clusters().get(id);
    if (outline == null) {
      throw new IllegalArgumentException(id.key() + " is not in the inventory");
    }
    return outline.load(id, time(outline, all.clockTime()), logChoice, readsChanges);
  }

  @Override
  public List<Host> hosts() {
    return assembled().of(inventory().outlines());
  }

  private AssembledHosts assembled() {
    return new AssembledHosts(
        (id, input) -> Objects.requireNonNull(parsed().clusters().get(id)).inputs().get(input));
  }

  @Override
  public Destination destination(List<Input> inputs) {
    List<Host> all = hosts();
    List<Host> withNodes = all.stream().filter(host -> !host.nodes().isEmpty()).toList();
    List<Host> hosting = withNodes.stream().filter(host -> !host.hosted().isEmpty()).toList();
    List<Host> candidates = hosting.isEmpty() ? withNodes : hosting;
    if (candidates.size() > 1 || all.isEmpty()) {
      throw new BadInput(
          "a new cluster needs one management cluster, and %s holds %d"
              .formatted(String.join(", ", paths), candidates.size()));
    }
    Host host = candidates.isEmpty() ? all.get(0) : candidates.get(0);
    return Destination.of(host, inputs, input -> assembled().read(host, input));
  }

  /** Where the object starts, and then where each identical copy that was merged into it does. */
  public List<Location> copiesOf(Resource resource) {
    Origin origin = resource.origin();
    if (origin == null) {
      return List.of();
    }
    Stream<Location> others =
        objectsAt(origin.start(), resource.name()).stream()
            .filter(found -> found.kind().kind().equals(resource.kind()))
            .flatMap(found -> found.copies().stream());
    return Stream.concat(Stream.of(origin.start()), others).toList();
  }

  private synchronized List<FileObject> objectsAt(Location start, String name) {
    if (byStart == null) {
      byStart =
          parsed().files().stream()
              .flatMap(file -> file.objects().stream())
              .collect(Collectors.groupingBy(found -> Map.entry(found.start(), found.name())));
    }
    return byStart.getOrDefault(Map.entry(start, name), List.of());
  }

  /** A file by itself is taken for a part of a repository. */
  @Override
  public boolean holdsWholeFleet() {
    return excludes.isEmpty()
        && inventory().unread().isEmpty()
        && paths.stream().allMatch(path -> Files.isDirectory(Path.of(path)));
  }

  /** Why the object that starts there cannot be corrected in place, if so. */
  public Optional<String> whyUneditable(Location start) {
    boolean onDisk =
        parsed().plainFiles().contains(start.file())
            && !start.file().endsWith(SnapshotPart.EXTENSION);
    return Optional.ofNullable(parsed().uneditable().get(start))
        .or(
            () ->
                onDisk
                    ? Optional.empty()
                    : Optional.of(
                        "it is in an archive, a snapshot or a pipe, or outside the paths given"));
  }

  private synchronized Parsed parsed() {
    if (parsed == null) {
      parsed = parse();
    }
    return parsed;
  }

  private Parsed parse() {
    PathFilter selection = new PathFilter(excludes, readsChanges);
    MemoryBudget memory = new MemoryBudget(heap);
    LogFiles logs = new LogFiles(logChoice.isOn(), heap);
    FileWalk walk = new FileWalk(selection, stdin, memory, logs);
    List<FileContents> files = walk.read(paths, searchPath);
    if (files.stream().noneMatch(FileContents::isUsable)) {
      throw nothingUsable(files);
    }
    List<Unread> unread = new ArrayList<>();
    List<FileCluster> outlines =
        new ArrayList<>(
            new ClusterAssembly(files, selection, memory, logs, unread::add).outlines());
    outlines.addAll(SnapshotPart.outlines(files, memory, unread::add));
    outlines.replaceAll(outline -> outline.orOn(hub));
    unread.sort(
        Comparator.comparing(Unread::file)
            .thenComparing(each -> Objects.requireNonNullElse(each.line(), 0)));
    Map<ClusterId, FileCluster> clusters = identify(outlines);
    Instant clockTime = clock.instant();
    List<Cluster> sketches = new ArrayList<>();
    clusters.forEach((id, outline) -> sketches.add(outline.sketch(id, time(outline, clockTime))));
    Map<Location, String> uneditable = new HashMap<>();
    files.forEach(file -> file.uneditable().forEach(uneditable::putIfAbsent));
    String identity =
        Digest.of(
            "files",
            Digest.of(paths.toArray(String[]::new)),
            Digest.of(excludes.toArray(String[]::new)),
            now + hub.name(),
            String.valueOf(logChoice.isOn()),
            walk.digest());
    return new Parsed(
        identity,
        new Inventory(List.copyOf(sketches), unread.stream().distinct().toList()),
        clusters,
        clockTime,
        files,
        logs,
        walk.plainFiles(),
        uneditable);
  }

  private Instant time(FileCluster outline, Instant clockTime) {
    return now != null ? now : outline.now().orElse(clockTime);
  }

  /** Namesakes are told apart by as few of the last folders of their paths as it takes. */
  private static Map<ClusterId, FileCluster> identify(List<FileCluster> outlines) {
    Map<ClusterId, FileCluster> clusters = new TreeMap<>();
    outlines.stream()
        .collect(Collectors.groupingBy(outline -> outline.id().name()))
        .forEach(
            (name, namesakes) -> {
              List<String> folders = folders(namesakes);
              for (int i = 0; i < namesakes.size(); i++) {
                FileCluster outline = namesakes.get(i);
                String folder = namesakes.size() == 1 ? null : folders.get(i);
                clusters.put(new ClusterId(outline.id().type(), name, null, folder), outline);
              }
            });
    return clusters;
  }

  private static List<String> folders(List<FileCluster> namesakes) {

    long distinct = namesakes.stream().map(FileCluster::folder).distinct().count();
    for (int depth = 1; ; depth++) {
      int count = depth;
      List<String> tails = namesakes.stream().map(each -> tail(each.folder(), count)).toList();
      if (Set.copyOf(tails).size() == distinct) {
        Map<String, Integer> uses = new HashMap<>();
        List<String> folders = new ArrayList<>();
        for (String tail : tails) {
          int use = uses.merge(tail, 1, Integer::sum);
          folders.add(use == 1 ? tail : tail + " (" + use + ")");
        }
        return folders;
      }
    }
  }

  private static String tail(String folder, int segments) {
    List<String> upwards = InputFile.upwards(folder);
    String above = upwards.get(Math.min(segments, upwards.size() - 1));
    return folder.isEmpty() ? "/" : folder.substring(above.length() + 1);
  }

  private BadInput nothingUsable(List<FileContents> files) {
    List<String> causes =
        files.stream().flatMap(file -> file.unread().stream()).map(Unread::display).toList();
    if (causes.isEmpty()) {
      return new BadInput(
          String.join(", ", paths) + ": no Kubernetes objects are left after --exclude");
    }
    String more = causes.size() > MAX_SHOWN ? "\nand " + (causes.size() - MAX_SHOWN) + " more" : "";
    return new BadInput(causes.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n")) + more);
  }
}
