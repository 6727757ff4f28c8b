package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.DroppedFields;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Destination;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Judges manifests as if they were created on a management cluster, beside what it has. */
public final class Additions {
  /** What they are judged against, besides the management cluster's nodes and pods. */
  public static final List<Input> INPUTS =
      List.of(
          Input.OPERATOR_VERSIONS,
          Input.STORAGE_CLASSES,
          Input.MANAGEMENT_NETWORK,
          Input.MANAGEMENT_SERVICES,
          Input.MANAGEMENT_ROUTES);

  private final List<Cluster> added;
  private final List<String> existing;
  private final NoRoomToAdd room;
  private final Rulebook rulebook;

  /**
   * @param fleet the outlines of the clusters that exist
   * @param manifests those that the fleet has already are left out
   * @param against gives the rules that compare a new cluster with all these
   */
  public Additions(
      Rulebook all,
      Destination destination,
      List<Cluster> fleet,
      List<Cluster> manifests,
      Function<List<Cluster>, List<Rule>> against) {
    Set<String> names =
        fleet.stream()
            .filter(cluster -> cluster.hostedCluster().isPresent())
            .map(cluster -> cluster.id().name())
            .collect(Collectors.toSet());
    existing =
        manifests.stream()
            .map(each -> each.id().name())
            .filter(names::contains)
            .distinct()
            .toList();
    added =
        manifests.stream()
            .filter(each -> !names.contains(each.id().name()))
            .map(each -> asNew(each, destination))
            .toList();
    room = new NoRoomToAdd(destination.host(), added);
    List<Cluster> together = Stream.concat(fleet.stream(), added.stream()).toList();
    List<Rule> more = new ArrayList<>(against.apply(together));
    more.addAll(List.of(new ReleaseUnsupported(Optional.empty()), new StorageClassMissing(), room));
    rulebook = all.beforeCreation(more);
  }

  /** Those that only an addition has. */
  public static List<RuleInfo> ownRules() {
    return List.of(ReleaseUnsupported.RULE.info(), StorageClassMissing.RULE.info());
  }

  /** All that judge an addition. */
  public static List<RuleInfo> rules(Rulebook all, List<Rule> comparing) {
    return Stream.of(all.beforeCreation(comparing).rules(), ownRules(), List.of(NoRoom.RULE.info()))
        .flatMap(List::stream)
        .sorted(Comparator.comparing(RuleInfo::id))
        .toList();
  }

  /** {@code unread} is what could not be used at all, and may hold anything. */
  public Simulator.Prediction predict(
      Simulation.Scenario scenario, List<Unread> unread, Instant readAt) {
    Gating gating = new Gating(unread);
    List<ClusterReport> reports = examine(gating, readAt);
    return new Simulator.Prediction(
        reports, gating.of(scenario).withAdditions(outlook(), existing));
  }

  List<ClusterReport> examine(Gating gating, Instant readAt) {
    List<ClusterReport> reports = new ArrayList<>();
    for (Cluster cluster : added) {
      ClusterReport report = rulebook.examine(cluster, readAt);
      reports.add(report);
      gating.add(report, doubt(cluster, report));
    }
    return reports;
  }

  List<Simulation.Addition> outlook() {
    return room.outlook(added);
  }

  /** That a release or a StorageClass is not known is only listed, as in a plan. */
  private static Optional<String> doubt(Cluster cluster, ClusterReport report) {
    boolean incomplete = report.status() == ClusterReport.Status.INCOMPLETE;
    return cluster
        .failure(cluster.readings().keySet())
        .filter(why -> incomplete)
        .or(
            () ->
                report.unchecked().stream()
                    .filter(each -> incomplete || each.rule().equals(NoRoom.RULE.id()))
                    .map(Unchecked::reason)
                    .findFirst());
  }

  /** A manifest that was exported from another management cluster brings no status with it. */
  private static Cluster asNew(Cluster manifest, Destination destination) {
    Map<Input, Reading> readings = new HashMap<>(destination.readings());
    for (Input input : Input.in(Input.Place.SPEC)) {
      readings.put(
          input,
          manifest.has(input)
              ? new Reading.Seen(manifest.all(input, Additions::withoutHistory))
              : manifest.reading(input));
    }
    return new Cluster(manifest.id(), "", manifest.now(), readings).on(destination.host().hub());
  }

  private static Resource withoutHistory(Resource object) {
    JsonNode json = object.json().deepCopy();
    DroppedFields.under("", "status")
        .and(DroppedFields.under("/metadata", "uid creationTimestamp deletionTimestamp"))
        .remover()
        .accept(json);
    return object.with(json);
  }
}
