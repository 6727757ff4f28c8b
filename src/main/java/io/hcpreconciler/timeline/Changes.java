package io.hcpreconciler.timeline;

import io.hcpreconciler.evidence.Rollout;
import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.objects.Edit;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Revision;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.OwnWrites;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What was done to a cluster: releases, rollouts, changes to specs, and our own writes. */
record Changes(Cluster cluster, List<Resource> objects, OwnWrites writes) {
  private static final Set<Kind> CREATED =
      Set.of(
          Kind.HOSTED_CLUSTER,
          Kind.NODE_POOL,
          Kind.NODE,
          Kind.MACHINE,
          Kind.POOL_MACHINE,
          Kind.MACHINE_SET,
          Kind.INGRESS_CONTROLLER);

  Stream<Happening> all() {
    return Stream.of(
            objects.stream().flatMap(Changes::lifetime),
            releases(),
            rollouts(),
            objects.stream().flatMap(Changes::edits),
            writes.attempts().stream().flatMap(Changes::ours))
        .flatMap(Function.identity());
  }

  private Stream<Happening> releases() {
    return objects.stream()
        .filter(each -> Kind.HOSTED_CLUSTER.is(each.ref()) || Kind.CLUSTER_VERSION.is(each.ref()))
        .flatMap(
            owner -> cluster.history().entries().stream().flatMap(entry -> release(owner, entry)));
  }

  private static Stream<Happening> release(Resource owner, JsonNode entry) {
    String image = Json.text(entry, "/image");
    String version = Json.text(entry, "/version");
    String release = "release " + (version.isEmpty() ? image : version);
    return Stream.concat(
        Happening.at(
            Json.time(entry, "/startedTime"),
            owner,
            "Began to roll out "
                + release
                + (image.isEmpty() || version.isEmpty() ? "" : ", image " + image)),
        Happening.at(
            Json.time(entry, "/completionTime"),
            owner,
            Json.text(entry, "/state").equals("Completed")
                ? "Completed " + release
                : "Left " + release + " unfinished"));
  }

  /**
   * A rollback uses an old ReplicaSet again, whose age then says nothing of it. So the pods tell of
   * the present revision wherever no ReplicaSet was made for it just before them.
   */
  private Stream<Happening> rollouts() {
    Map<ObjectRef, List<Resource>> sets = new LinkedHashMap<>();
    objects.stream()
        .filter(each -> Kind.REPLICA_SET.is(each.ref()) && each.created().isPresent())
        .sorted(Comparator.comparing(each -> each.created().orElseThrow()))
        .forEach(each -> sets.computeIfAbsent(owner(each), any -> new ArrayList<>()).add(each));
    List<Happening> found = new ArrayList<>();
    sets.forEach(
        (owner, its) -> {
          Optional<Revision> before = Optional.empty();
          for (Resource set : its) {
            Revision revision = Revision.of(set);
            // The number of one that was used again is that of its last use.
            String first =
                set.annotations()
                    .getOrDefault("deployment.kubernetes.io/revision-history", revision.number())
                    .split(",", -1)[0];
            found.add(
                new Happening(
                    set.created().orElseThrow(),
                    owner,
                    "Rollout of ReplicaSet %s, %s"
                        .formatted(
                            set.name(),
                            new Revision(first, revision.images(), revision.changeCause())
                                .describe(before))));
            before = Optional.of(revision);
          }
        });
    List<Happening> ofSets = List.copyOf(found);
    for (Rollout rollout : Rollout.allIn(cluster)) {
      ObjectRef owner = rollout.workload().resource().ref();
      Instant earliest = rollout.began().minus(rollout.workload().progressDeadline());
      if (ofSets.stream()
          .noneMatch(
              set ->
                  set.object().equals(owner)
                      && !set.time().isBefore(earliest)
                      && !set.time().isAfter(rollout.began())
                      && isLatest(sets.getOrDefault(owner, List.of()), rollout))) {
        found.add(new Happening(rollout.began(), owner, "Rollout of " + rollout.describe()));
      }
    }
    return found.stream();
  }

  private static boolean isLatest(List<Resource> sets, Rollout rollout) {
    String newest = sets.get(sets.size() - 1).name();
    return rollout.fresh().stream().allMatch(pod -> newest.endsWith("-" + pod.templateHash()));
  }

  /** Its Deployment, or else itself. */
  private static ObjectRef owner(Resource set) {
    return Json.list(set.json(), "/metadata/ownerReferences").stream()
        .filter(each -> Json.text(each, "/kind").equals(Kind.DEPLOYMENT.kind()))
        .findFirst()
        .map(each -> Kind.DEPLOYMENT.ref(set.api(), set.namespace(), Json.text(each, "/name")))
        .orElseGet(set::ref);
  }

  private static Stream<Happening> edits(Resource object) {
    return Edit.of(object).stream()
        .map(
            edit ->
                new Happening(
                    edit.time(),
                    object.ref(),
                    object.created().filter(edit.time()::equals).isPresent()
                        ? "Created by " + edit.manager()
                        : "Changed by %s, which manages %s"
                            .formatted(edit.manager(), Words.list(edit.fields()))));
  }

  private static Stream<Happening> lifetime(Resource object) {
    Optional<Instant> created =
        object
            .created()
            .filter(any -> CREATED.stream().anyMatch(kind -> kind.is(object.ref())))
            .filter(time -> Edit.of(object).stream().noneMatch(edit -> edit.time().equals(time)));
    // The timestamp is when its grace ends.
    long grace = object.json().at("/metadata/deletionGracePeriodSeconds").asInt(0);
    return Stream.of(
            Happening.at(created, object, "Created"),
            Happening.at(
                object.deletedAt().map(due -> due.minusSeconds(grace)), object, "Deletion began"),
            Happening.at(
                Optional.of(object)
                    .filter(each -> Kind.NODE.is(each.ref()))
                    .flatMap(each -> new Node(each).cordonedSince()),
                object,
                "Cordoned"))
        .flatMap(Function.identity());
  }

  private static Stream<Happening> ours(RemedyAttempt attempt) {
    return attempt.changes().stream()
        .filter(Change::counts)
        .map(
            change ->
                new Happening(change.intent().at(), change.step().object(), ours(attempt, change)));
  }

  private static String ours(RemedyAttempt attempt, Change change) {
    List<String> fields =
        change.intent().write().fields().stream().map(Change.Field::path).toList();
    RemedyAttempt.Ending ending = attempt.ending();
    return "Our own write in run %d: %s%s, %s%s"
        .formatted(
            change.run(),
            change.step().verb(),
            fields.isEmpty() ? "" : " of " + Words.list(fields),
            switch (change.purpose()) {
              case REMEDY ->
                  "for "
                      + change.intent().rule()
                      + (ending == null ? "" : " (" + ending.outcome().kebab() + ")");
              case ROLLBACK -> "to roll back a remedy that did not cure";
              case UNDO -> "to undo run " + attempt.run();
            },
            change.state() == Change.State.MADE ? "" : "; it may not have arrived");
  }
}
