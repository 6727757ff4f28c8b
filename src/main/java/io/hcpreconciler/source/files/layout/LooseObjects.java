package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.LatestTimestamp;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Objects from manifests and from {@code oc get}, where nothing says what was left out. */
final class LooseObjects extends ServerObjects {

  private final Map<InputFile, FileContents> files;
  private final Set<String> brokenFolders;
  private final Set<Kind> emptyLists = EnumSet.noneOf(Kind.class);

  /** By kind and namespace. */
  private final Set<List<Object>> ofSeveralClusters = new HashSet<>();

  LooseObjects(
      String folder,
      LatestTimestamp newest,
      Map<InputFile, FileContents> files,
      Set<String> brokenFolders) {
    super(folder, newest);
    this.files = files;
    this.brokenFolders = brokenFolders;
  }

  void addEmptyLists(Set<Kind> kinds) {
    emptyLists.addAll(kinds);
  }

  @Override
  boolean hasEmptyList(Kind kind) {
    return emptyLists.contains(kind);
  }

  /** For a kind that each cluster has its own of, so that two folders need not agree. */
  void addOfAnyCluster(FileObject object, Consumer<Unread> complaints) {
    if (find(object.kind(), object.namespace(), object.name())
        .filter(first -> !first.entry().folder().equals(object.entry().folder()))
        .filter(first -> !first.json().equals(object.json()))
        .isPresent()) {
      ofSeveralClusters.add(List.of(object.kind(), object.namespace()));
    } else {
      add(object, complaints);
    }
  }

  @Override
  Optional<String> doubt(Input input, String namespace, List<FileObject> objects) {
    if (ofSeveralClusters.contains(List.of(input.kind(), namespace))) {
      return Optional.of(
          "folders differ on " + input.description() + ", so they are of several clusters");
    }
    if (objects.isEmpty()) {
      // An empty PodList does not say which namespace it is of.
      boolean saysWhere = Input.of(input.kind()).size() == 1 || !input.kind().isNamespaced();
      return saysWhere && emptyLists.contains(input.kind())
          ? Optional.empty()
          : Optional.of(lacking(input));
    }
    if (input.kind() == Kind.NODE && objects.stream().anyMatch(LooseObjects::isOnlyAPatch)) {
      return Optional.of("the files hold patches for nodes, not the nodes as the cluster has them");
    }
    if (objects.stream().anyMatch(FileObject::isListed)) {
      return Optional.empty();
    }
    if (input.is(Input.Trait.COUNTED) && objects.size() == 1 && isAlone(objects.get(0))) {
      return Optional.of(
          "one "
              + input.kind().kind()
              + " in a file of its own may not be all of "
              + input.description()
              + "; give a List");
    }
    return (input.is(Input.Trait.COUNTED) || input == Input.NODE_POOLS)
            && objects.stream().anyMatch(this::isBesideDamage)
        ? Optional.of("a document that could not be read may hold more of " + input.description())
        : Optional.empty();
  }

  @Override
  boolean expectsCopies(FileObject first, FileObject second) {
    return false;
  }

  /** GitOps repositories label nodes with such stubs. Every real node has a hostname label. */
  private static boolean isOnlyAPatch(FileObject node) {
    JsonNode json = node.json();
    return json.path("status").isEmpty()
        && !json.at("/metadata/labels").has("kubernetes.io/hostname");
  }

  private boolean isAlone(FileObject object) {
    return fileOf(object).objects().size() == 1;
  }

  private boolean isBesideDamage(FileObject object) {
    return fileOf(object).isBroken()
        || (isAlone(object) && brokenFolders.contains(object.entry().folder()));
  }

  private FileContents fileOf(FileObject object) {
    return Objects.requireNonNull(files.get(object.entry()));
  }
}
