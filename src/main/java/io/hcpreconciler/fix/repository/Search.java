package io.hcpreconciler.fix.repository;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Owner;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.Wrapper;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks the one manifest that a cluster's object comes from, or says why it cannot. */
final class Search {
  private static final String SAY_WHICH =
      "; to say which, give the file or the overlay's folder as PATH";

  /**
   * The manifest of an object.
   *
   * @param isGuess whether only the lack of any other says so
   * @param doubt why it must not be edited; or ""
   */
  record Found(Declaration object, boolean isGuess, String doubt) {}

  private final Repository repository;
  private final List<ClusterReport> clusters;
  private final Predicate<ClusterReport> isSelected;
  private final ClusterNames names;

  Search(Repository repository, List<ClusterReport> clusters, Predicate<ClusterReport> isSelected) {
    this.repository = repository;
    this.clusters = clusters;
    this.isSelected = isSelected;
    this.names = new ClusterNames(clusters, repository.declarations());
  }

  Found find(ClusterReport cluster, Step.Patch step) throws Unfixable {
    ObjectRef ref = step.object();
    String holder = names.holderOf(cluster, ref);
    boolean byName = saysItsCluster(cluster, ref);
    List<Declaration> all =
        repository.declarations().stream().filter(each -> each.is(ref)).toList();
    List<Declaration> possible =
        all.stream()
            .filter(each -> byName ? isOf(each, cluster) : !names.of(each).excludes(holder))
            .toList();
    List<Delivery> owners = ownersOf(step, holder);
    possible = prefer(possible, each -> owners.stream().anyMatch(owner -> owner.covers(each)));
    possible =
        prefer(
            possible,
            each ->
                isInOwner(each, step.owner()) && (byName || names.of(each).stranger().isEmpty()));
    possible = prefer(possible, each -> !byName && names.of(each).isOnly(holder));
    boolean isOurs = !byName && possible.stream().anyMatch(each -> names.of(each).isOnly(holder));
    for (Repository.Gap gap : repository.gaps()) {
      ClusterNames.Addressee to = names.of(gap.place(), true);
      boolean isNamed = to.isOnly(holder) || (byName && to.isOnly(ClusterNames.key(cluster)));
      boolean mayBeIt =
          byName
              ? isNamed || gap.mentions().test(ref.name())
              : isNamed || (!isOurs && !to.excludes(holder));
      if (mayBeIt && gap.mentions().test(ref.kind())) {
        throw new Unfixable(
            gap.why().file(),
            "%s may come from %s; mend that, or leave it out with --exclude"
                .formatted(ref.display(), gap.why().display()));
      }
    }
    if (possible.isEmpty()) {
      throw new Unfixable(
          "",
          all.isEmpty()
              ? "no file holds " + ref.display()
              : "only other clusters' files hold " + ref.display() + ": " + places(all));
    }
    Declaration only = possible.get(0);
    if (possible.size() > 1) {
      throw new Unfixable(
          only.locate("").file(),
          ref.display() + " could be meant at " + places(possible) + SAY_WHICH);
    }
    boolean isLinked =
        owners.size() == 1 && owners.get(0).covers(only) && isTrusted(owners.get(0), holder);
    if (byName) {
      return new Found(only, false, isLinked ? "" : namesakeDoubt(only, cluster));
    }
    ClusterNames.Addressee to = names.of(only);
    String sharers =
        to.isAll() ? "its wrapper sends it to several clusters" : isOurs ? "" : sharers(only);
    if (!sharers.isEmpty()) {
      return new Found(only, false, sharers + ", and an edit would change each of them");
    } else if (isOurs || isLinked) {
      return new Found(only, false, "");
    }
    List<String> rivals = rivals(ref, holder, only.from().place().isNamed());
    if (!rivals.isEmpty()) {
      return new Found(
          only,
          false,
          "it could as well be that of " + Words.list(rivals) + SAY_WHICH + ", with --cluster");
    } else if (only.from().place().isNamed() && isChosen(only)) {
      return new Found(only, false, "");
    } else if (!to.stranger().isEmpty()) {
      return new Found(
          only, false, "it seems to be for a cluster called " + to.stranger() + SAY_WHICH);
    }
    // A node's name is one cluster's. Any other value could serve a whole fleet.
    boolean isAlone =
        clusters.size() == 1
            && only.carriers().stream().noneMatch(each -> each.wrapper().selectsClusters());
    boolean mayGuess =
        all.size() == 1
            && to.clusters().isEmpty()
            && owners.stream().allMatch(owner -> owner.covers(only))
            && (isAlone || new SourcePatch(step.patch()).testsANode());
    return new Found(
        only, true, mayGuess ? "" : "nothing says that it is for this cluster alone" + SAY_WHICH);
  }

  /** Every cluster has an IngressController called default. */
  private static boolean saysItsCluster(ClusterReport cluster, ObjectRef ref) {
    return Kind.HOSTED_CLUSTER.is(ref)
        || Kind.NODE_POOL.is(ref)
        || ref.name().startsWith(cluster.id() + "-");
  }

  /** The top of a repository is given as PATH as a matter of course. */
  private static boolean isChosen(Declaration object) {
    Place place = object.from().place();
    return !place.isFolder() || !Files.exists(place.path().resolve(".git"));
  }

  private static boolean isOf(Declaration object, ClusterReport cluster) {
    String name = Json.text(object.json(), "/spec/clusterName");
    return name.isEmpty() || name.equals(InputFile.lastSegment(cluster.id()));
  }

  /** Of a HostedCluster or NodePool, whose name another namespace or hub may use too. */
  private String namesakeDoubt(Declaration object, ClusterReport cluster) {
    List<String> namesakes =
        clusters.stream()
            .filter(other -> !other.clusterId().equals(cluster.clusterId()))
            .filter(other -> !object.from().place().isNamed() || isSelected.test(other))
            .filter(
                other ->
                    object.namespace().isEmpty()
                        ? InputFile.lastSegment(other.id())
                            .equals(InputFile.lastSegment(cluster.id()))
                        : other.id().equals(cluster.id()))
            .map(ClusterNames::key)
            .toList();
    return namesakes.isEmpty()
            || names.of(object.from().place(), false).isOnly(ClusterNames.key(cluster))
        ? ""
        : "it could as well be that of " + Words.list(namesakes) + SAY_WHICH + ", with --cluster";
  }

  /** The other clusters whose object of this name has a patch too. */
  private List<String> rivals(ObjectRef ref, String holder, boolean onlySelected) {
    return clusters.stream()
        .filter(other -> !onlySelected || isSelected.test(other))
        .filter(
            other ->
                other.findings().stream()
                    .flatMap(finding -> finding.steps().stream())
                    .map(Step::object)
                    .anyMatch(
                        each ->
                            each.display().equals(ref.display())
                                && !names.holderOf(other, each).equals(holder)))
        .map(ClusterReport::id)
        .toList();
  }

  /** Each cluster's own Argo CD or Flux may have one of the owner's name. */
  private List<Delivery> ownersOf(Step.Patch step, String holder) {
    Owner owner = step.owner();
    return prefer(
        repository.deliveries().stream()
            .filter(
                each ->
                    owner != null && each.is(owner) && !names.of(each.at(), false).excludes(holder))
            .toList(),
        each -> names.of(each.at(), true).isOnly(holder));
  }

  private boolean isTrusted(Delivery owner, String holder) {
    ClusterNames.Addressee to = names.of(owner.at(), true);
    return to.isOnly(holder) || (to.stranger().isEmpty() && owner.kind().equals("Application"));
  }

  private static boolean isInOwner(Declaration object, @Nullable Owner owner) {
    return owner != null
        && object
            .carrier(Wrapper.MANIFEST_WORK)
            .filter(work -> work.name().equals(owner.name()))
            .isPresent();
  }

  /** "" unless the repository itself shows that the folder goes to several clusters. */
  private String sharers(Declaration object) {
    List<Delivery> covering =
        repository.deliveries().stream().filter(each -> each.covers(object)).toList();
    int nearest = covering.stream().mapToInt(each -> each.path().length()).max().orElse(0);
    List<Delivery> users =
        covering.stream().filter(each -> each.path().length() == nearest).toList();
    return users.size() > 1 || users.stream().anyMatch(each -> each.kind().equals(Delivery.SET))
        ? "it goes to several clusters through "
            + Words.list(users.stream().map(Delivery::display).toList())
        : "";
  }

  private static <T> List<T> prefer(List<T> all, Predicate<T> isBetter) {
    List<T> better = all.stream().filter(isBetter).toList();
    return better.isEmpty() ? all : better;
  }

  private static String places(List<Declaration> objects) {
    String more = objects.size() > 5 ? " and " + (objects.size() - 5) + " more" : "";
    return objects.stream().limit(5).map(each -> each.where("")).collect(Collectors.joining(", "))
        + more;
  }
}
