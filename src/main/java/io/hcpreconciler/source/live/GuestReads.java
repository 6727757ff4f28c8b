package io.hcpreconciler.source.live;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Budget;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Connection;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One guest's reads. Once it stops answering it is asked nothing more, so a dead one costs one
 * timeout. One that keeps answering gets three in all, since the delay may be our own busy CPU.
 */
final class GuestReads {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("guest-%d").build());

  private record Answer(@Nullable Reading reading, @Nullable ApiException failure) {}

  private final Lister lister;
  private final HostedCluster hosted;
  private final Duration timeout;
  private final Budget budget;
  private final Map<Input, CompletableFuture<Answer>> ahead = new EnumMap<>(Input.class);
  private Deadline overall;
  private @Nullable Reading lost;
  private @Nullable Connection broken;
  private @Nullable ApiException failure;
  private boolean hasAnswered;

  GuestReads(Lister lister, HostedCluster hosted, Duration timeout, Budget budget) {
    this.lister = lister;
    this.hosted = hosted;
    this.timeout = timeout;
    this.budget = budget;
    this.overall = budget.within(timeout.multipliedBy(3));
  }

  /** The first read makes the connection, and those that are always made then share it at once. */
  Cluster fill(Cluster cluster, List<Input> inputs, boolean shortcut) {
    Cluster first = cluster.fill(inputs.subList(0, 1), this::read);
    List<Input> rest = inputs.subList(1, inputs.size());
    for (Input input : rest) {
      if (lost == null
          && lister.client().isMultiplexed()
          && input.isWhole()
          && input != Input.CONNECTION
          && !(shortcut && input.hasShortcut())) {
        Deadline deadline = deadline();
        ahead.put(
            input, CompletableFuture.supplyAsync(() -> ask(input, Set::of, deadline), THREADS));
      }
    }
    ahead.values().forEach(CompletableFuture::join);
    return first.fill(
        rest,
        (input, soFar) ->
            shortcut && lost == null && input.followsFrom(soFar)
                ? new Reading.Skipped()
                : read(input, soFar));
  }

  /** Why no more was read. */
  @Nullable ApiException failure() {
    return failure;
  }

  private Reading read(Input input, Cluster soFar) {
    if (input == Input.CONNECTION) {
      return new Reading.Seen(
          List.of(Objects.requireNonNullElseGet(broken, lister::connection).resource()));
    } else if (input == Input.DNS_ANSWERS) {
      return new DnsLookups(lister, budget.within(timeout)).read(soFar);
    } else if (lost != null) {
      return lost;
    }
    long start = System.nanoTime();
    CompletableFuture<Answer> early = ahead.get(input);
    Answer answer =
        early != null ? early.join() : ask(input, () -> Lister.draining(soFar), deadline());
    if (input.is(Input.Trait.FOLDED)) {
      // It takes as long as the cluster is large, and only the budget bounds it.
      overall = overall.extendedBy(System.nanoTime() - start);
    }
    if (answer.reading != null) {
      hasAnswered = true;
      return answer.reading;
    }
    return failed(input, Objects.requireNonNull(answer.failure));
  }

  private Answer ask(Input input, Supplier<Set<String>> draining, Deadline deadline) {
    try {
      return new Answer(lister.read(input, "", draining, deadline), null);
    } catch (ApiException e) {
      return new Answer(null, e);
    }
  }

  private Deadline deadline() {
    return overall.left().compareTo(timeout) < 0 ? overall : budget.within(timeout);
  }

  private Reading failed(Input input, ApiException e) {
    if (e.status() == 403) {
      return new Reading.Failed(
          "cannot read " + input.description() + " in the guest: " + e.getMessage());
    }
    failure = e;
    lost =
        Guests.unavailable(
            hosted, "cannot read the guest at " + lister.client().server() + ": " + e.getMessage());
    // One that has answered in this run is there, however the read ended.
    broken =
        faultOf(e)
            .filter(fault -> !hasAnswered)
            .map(fault -> lister.connection().failed(fault, String.valueOf(e.getMessage())))
            .orElse(null);
    return lost;
  }

  private static Optional<Connection.Fault> faultOf(ApiException e) {
    return Optional.ofNullable(
        switch (e.failure()) {
          case UNREACHABLE, NO_ANSWER -> Connection.Fault.SILENT;
          case UNTRUSTED -> Connection.Fault.UNTRUSTED;
          case UNUSABLE -> null;
          case REFUSED ->
              e.status() == 401
                  ? Connection.Fault.REJECTED
                  : e.status() >= 500 ? Connection.Fault.SILENT : null;
        });
  }
}
