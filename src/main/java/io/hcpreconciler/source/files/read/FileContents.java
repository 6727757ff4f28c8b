package io.hcpreconciler.source.files.read;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.kustomize.Kustomization;
import io.hcpreconciler.support.Location;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What one file gave. */
public final class FileContents {
  /**
   * An object that could not be used, which leaves a hole in the list that it belongs to.
   *
   * @param cluster the name of the hosted cluster that it is of; "" if it could be of any
   */
  public record Hole(Kind kind, String namespace, String cluster, Unread why) {}

  private final InputFile entry;
  private final @Nullable DumpPath place;
  private final List<FileObject> objects = new ArrayList<>(1);
  private final List<Unread> unread = new ArrayList<>(0);
  private final List<Hole> holes = new ArrayList<>(0);
  private final Set<Kind> emptyLists = EnumSet.noneOf(Kind.class);
  private final List<SnapshotPart> saved = new ArrayList<>(0);
  private final LatestTimestamp newest = new LatestTimestamp();
  private final Map<Location, String> uneditable = new HashMap<>(0);
  private final List<AppliedFolder> appliedFolders = new ArrayList<>(0);
  private boolean hasVariables;
  private boolean holdsKubernetes;
  private boolean broken;
  private boolean built;
  private boolean patchesOthers;

  FileContents(InputFile entry) {
    this.entry = entry;
    this.place = DumpPath.of(entry.path()).filter(path -> path.kind().isPresent()).orElse(null);
  }

  static FileContents unreadable(InputFile entry, String reason) {
    FileContents contents = new FileContents(entry);
    contents.breakOff(new Unread(entry.name(), null, reason));
    return contents;
  }

  /** A complaint that casts no doubt on the files beside it. */
  static FileContents notice(InputFile entry, @Nullable Integer line, String reason) {
    FileContents contents = new FileContents(entry);
    contents.unread.add(new Unread(entry.name(), line, reason));
    return contents;
  }

  public InputFile entry() {
    return entry;
  }

  /** Its place in a dump, if it has one that is for a kind that the rules read. */
  public Optional<DumpPath> place() {
    return Optional.ofNullable(place);
  }

  public List<FileObject> objects() {
    return objects;
  }

  public List<Unread> unread() {
    return unread;
  }

  public List<Hole> holes() {
    return holes;
  }

  /** The kinds of which it holds a typed List, such as a NodeList, with no items. */
  public Set<Kind> emptyLists() {
    return emptyLists;
  }

  public List<SnapshotPart> saved() {
    return saved;
  }

  public LatestTimestamp newest() {
    return newest;
  }

  /** Why an object cannot be corrected where it starts, for those that cannot. */
  public Map<Location, String> uneditable() {
    return uneditable;
  }

  /** Takes back the complaints about a file that has nothing for the rules. */
  void dropComplaints() {
    broken = false;
    unread.clear();
    holes.clear();
  }

  List<AppliedFolder> appliedFolders() {
    return appliedFolders;
  }

  void sawVariable() {
    hasVariables = true;
  }

  /** Whether an object that people write for a cluster has a <code>${VAR}</code> in any field. */
  boolean hasVariables() {
    return hasVariables;
  }

  void sawKubernetes() {
    holdsKubernetes = true;
  }

  /** Notes a part that could have held anything. */
  void breakOff(Unread why) {
    broken = true;
    unread.add(why);
    place().ifPresent(at -> holes.add(new Hole(at.kind().orElseThrow(), at.namespace(), "", why)));
  }

  void markBuilt() {
    built = true;
  }

  /** Whether it is what an overlay builds, rather than the text of its kustomization. */
  public boolean isBuilt() {
    return built;
  }

  void sawKustomization(JsonNode json) {
    holdsKubernetes = true;
    patchesOthers = Kustomization.changesSpecs(json);
  }

  boolean patchesOthers() {
    return patchesOthers;
  }

  public boolean isBroken() {
    return broken;
  }

  /** Neither a Kubernetes object nor a complaint. */
  boolean isSilent() {
    return !holdsKubernetes && unread.isEmpty();
  }

  public boolean isUsable() {
    return !objects.isEmpty() || (holdsKubernetes && unread.isEmpty());
  }
}
