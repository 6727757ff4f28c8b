package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.Outbox;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each step of one run does. {@link JobConfiguration} puts the steps in order. */
final class Reconciliation {
  private final RunRequest order;
  private final Database database;
  private final StoredRun run;
  private final Results results;
  private final Clock clock;
  private final Queue<ClusterId> pending = new ConcurrentLinkedQueue<>();
  private final AtomicInteger done = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile int total;
  private @Nullable Report report;

  Reconciliation(RunRequest order, Database database, StoredRun run, Clock clock) {
    this.order = order;
    this.database = database;
    this.run = run;
    this.results = new Results(database, run.id());
    this.clock = clock;
  }

  /** Clusters come and go between a kill and the next run, so what is left is told by id. */
  void takeInventory() {
    Map<ClusterId, Cluster> left = new LinkedHashMap<>();
    order
        .selection()
        .select(order.source().inventory().outlines())
        .forEach(outline -> left.put(outline.id(), outline));
    total = left.size();
    for (ClusterReport earlier : results.all()) {
      Cluster outline = left.get(earlier.clusterId());
      if (outline == null) {
        results.forget(earlier.clusterId());
      } else if (earlier.status() != ClusterReport.Status.INCOMPLETE
          && outline.uid().equals(Objects.requireNonNullElse(earlier.uid(), ""))) {
        left.remove(outline.id());
      }
    }
    pending.addAll(left.keySet());
    done.set(total - left.size());
    if (run.resumed()) {
      order
          .progress()
          .note(
              "resuming run "
                  + run.id()
                  + ": "
                  + done.get()
                  + " of "
                  + total
                  + " clusters are done");
    }
  }

  /** Files are in memory already, so only live clusters gain from waiting side by side. */
  int partitions() {
    int useful = pending.stream().anyMatch(ClusterId::isLive) ? pending.size() : 1;
    return Math.min(order.limits().concurrency(), useful);
  }

  /** All partitions take from one queue, so that a slow guest holds up nobody else. */
  @Nullable ClusterId next() {
    return failure.get() == null ? pending.poll() : null;
  }

  ClusterReport check(ClusterId id) {
    Instant readAt = clock.instant();
    return order.rulebook().examine(order.source().load(id), readAt);
  }

  void save(ClusterReport result) {
    results.save(result);
    order.progress().checked(done.incrementAndGet(), total);
  }

  /** Compares the whole inventory, so that a shard or a narrowed run sees every collision. */
  void checkFleet() {
    Map<ClusterId, List<Finding>> found =
        order.rulebook().examineFleet(order.source().inventory().outlines());
    for (ClusterReport result : found.isEmpty() ? List.<ClusterReport>of() : results.all()) {
      List<Finding> extra = found.getOrDefault(result.clusterId(), List.of());
      if (!extra.isEmpty() && result.status() != ClusterReport.Status.SKIPPED) {
        Map<String, Finding> merged = new HashMap<>();
        Stream.concat(result.findings().stream(), extra.stream())
            .forEach(finding -> merged.put(finding.fingerprint(), finding));
        results.save(result.withFindings(List.copyOf(merged.values())));
      }
    }
  }

  void remediate() {
    if (order.remediation() != null) {
      order.remediation().run(database, run, results);
    }
  }

  void render() {
    Runs runs = new Runs(database);
    Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
    Report finished =
        Report.of(
            new Report.Run(
                run.id(),
                run.resumed(),
                order.command(),
                order.version(),
                run.startedAt(),
                now,
                order.shard()),
            results.all(),
            order.source().inventory().unread(),
            order.rulebook().rules(),
            runs.find(run.id()).orElseThrow().summary().changes());
    order.publish().accept(finished);
    database.atomically(
        () -> {
          List<Notice> notices = new OpenFindings(database).update(finished);
          if (order.webhook() != null) {
            new Outbox(database, order.shard()).add(notices, now);
          }
          runs.finish(finished);
        });
    report = finished;
  }

  /** The first failure is the one to report, and it stops the other partitions. */
  void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure.get());
  }

  Optional<Report> report() {
    return Optional.ofNullable(report);
  }
}
