package io.hcpreconciler.source.files;

import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.Unread;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one file gave. */
final class Contents {
  /**
   * An object that could not be used, which leaves a hole in the list that it belongs to.
   *
   * @param cluster the name of the hosted cluster that it is of; "" if it could be of any
   */
  record Hole(Kind kind, String namespace, String cluster, Unread why) {}

  private final Entry entry;
  private final @Nullable DumpPath place;
  private final List<Found> objects = new ArrayList<>(1);
  private final List<Unread> unread = new ArrayList<>(0);
  private final List<Hole> holes = new ArrayList<>(0);
  private final Set<Kind> emptyLists = EnumSet.noneOf(Kind.class);
  private final List<SavedPart> saved = new ArrayList<>(0);
  private final Newest newest = new Newest();
  private boolean holdsKubernetes;
  private boolean broken;

  Contents(Entry entry) {
    this.entry = entry;
    this.place = DumpPath.of(entry.path()).filter(path -> path.kind().isPresent()).orElse(null);
  }

  static Contents unreadable(Entry entry, String reason) {
    Contents contents = new Contents(entry);
    contents.breakOff(new Unread(entry.name(), null, reason));
    return contents;
  }

  Entry entry() {
    return entry;
  }

  /** Its place in a dump, if it has one that is for a kind that the rules read. */
  Optional<DumpPath> place() {
    return Optional.ofNullable(place);
  }

  List<Found> objects() {
    return objects;
  }

  List<Unread> unread() {
    return unread;
  }

  List<Hole> holes() {
    return holes;
  }

  /** The kinds of which it holds a typed List, such as a NodeList, with no items. */
  Set<Kind> emptyLists() {
    return emptyLists;
  }

  List<SavedPart> saved() {
    return saved;
  }

  Newest newest() {
    return newest;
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

  boolean isBroken() {
    return broken;
  }

  /** Neither a Kubernetes object nor a complaint. */
  boolean isSilent() {
    return !holdsKubernetes && unread.isEmpty();
  }

  boolean isUsable() {
    return !objects.isEmpty() || (holdsKubernetes && unread.isEmpty());
  }
}
