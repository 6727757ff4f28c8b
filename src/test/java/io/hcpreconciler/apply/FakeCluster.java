package io.hcpreconciler.apply;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A cluster in memory, with a clock that only pauses move. Its controllers act at once. */
final class FakeCluster implements ClusterApi {
  /** "verb name" for each write that was not a dry run. */
  final List<String> writes = new ArrayList<>();

  Rulebook rules = TestCluster.RULES;

  Supplier<List<ClusterId>> rivals = List::of;

  /** Is told how long the run has lasted, whenever time passes. */
  Consumer<Duration> meanwhile = elapsed -> {};

  /** What a mutating webhook makes of a patched object. */
  BinaryOperator<JsonNode> admission = (before, patched) -> patched;

  private final Supplier<Cluster> state;
  private final Consumer<Step> controllers;
  private final Map<Input, Integer> failing = new EnumMap<>(Input.class);
  private final Deque<Integer> refusals = new ArrayDeque<>();
  private Instant now = Snapshots.NOW;
  private Optional<Lease> lease = Optional.empty();
  private Runnable afterWrite = () -> {};

  FakeCluster(Supplier<Cluster> state, Consumer<Step> controllers) {
    this.state = state;
    this.controllers = controllers;
  }

  /** After the next write, this many snapshots lack the input. */
  void failAfterWrite(Input input, int times) {
    afterWrite =
        () -> {
          failing.put(input, times);
          afterWrite = () -> {};
        };
  }

  void mend() {
    failing.clear();
  }

  /** The server answers the next requests to write with these statuses, or takes them for 0. */
  void answer(Integer... statuses) {
    refusals.addAll(List.of(statuses));
  }

  boolean hasLease() {
    return lease.isPresent();
  }

  void pass(Duration time) {
    now = now.plus(time);
    meanwhile.accept(Duration.between(Snapshots.NOW, now));
  }

  /** Plans, and applies as a new run on this database. Returns the report as the run leaves it. */
  ClusterReport apply(Database database, Permission permission) {
    InstantSource source = () -> now;
    ApplyIo io = new ApplyIo(id -> this, source.withZone(ZoneOffset.UTC), this::pass, note -> {});
    StoredRun run =
        new Runs(database)
            .begin("apply", UUID.randomUUID().toString(), null, now, Duration.ofHours(1));
    Results results = new Results(database, run.id());
    results.save(plan());
    new Applier(io, List::of, rules, Rails.DEFAULT, permission).run(database, run, results);
    return results.all().get(0);
  }

  ClusterReport plan() {
    return rules.examine(snapshot(), now);
  }

  @Override
  public ClusterId id() {
    return state.get().id();
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public Cluster snapshot() {
    Cluster cluster =
        new Cluster(id(), state.get().uid(), now, state.get().readings())
            .withLogs(state.get().logs());
    for (Input input : List.copyOf(failing.keySet())) {
      if (failing.merge(input, -1, Integer::sum) >= 0) {
        cluster = cluster.with(input, new Reading.Failed("cannot read " + input.description()));
      }
    }
    return cluster;
  }

  @Override
  public List<String> keepLogs(ObjectRef pod) {
    return List.of();
  }

  @Override
  public Optional<Resource> find(ObjectRef object) {
    return state.get().find(object);
  }

  @Override
  public List<Resource> list(Api api, Kind kind, String namespace, Map<String, String> labels) {
    return Input.of(kind).stream()
        .flatMap(input -> state.get().ifSeen(input).stream())
        .filter(each -> each.api() == api && each.namespace().equals(namespace))
        .distinct()
        .toList();
  }

  @Override
  public JsonNode send(Change.Write write, Resource guarded, boolean dryRun) throws ApiException {
    int status = refusals.isEmpty() ? 0 : refusals.pop();
    if (status != 0) {
      throw new ApiException(ApiException.Failure.REFUSED, status, Duration.ZERO, "HTTP " + status);
    }
    Step step = write.step();
    if (!dryRun) {
      writes.add(step.verb() + " " + step.object().name());
      controllers.accept(step);
      afterWrite.run();
    }
    return step.asPatch()
        .flatMap(patch -> Projection.apply(patch.patch(), guarded.json()))
        .map(patched -> admission.apply(guarded.json(), patched))
        .orElse(guarded.json());
  }

  @Override
  public List<ClusterId> rivals() {
    return rivals.get();
  }

  @Override
  public Optional<Lease> findLease(String namespace, String name) {
    return lease;
  }

  @Override
  public Lease store(Lease changed) {
    lease =
        Optional.of(changed.edit().editMetadata().withResourceVersion("1").endMetadata().build());
    return lease.get();
  }

  @Override
  public void create(Api api, Event event) {}

  @Override
  public void close() {}
}
