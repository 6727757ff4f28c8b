package io.hcpreconciler.harness;

import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;

/**
 * The one thread that runs a plane's stand-ins. Watches wake it, so an idle plane costs nothing.
 */
final class StandInLoop {
  private static final long TICK_MILLIS = 100;

  private record Work(StandIn standIn, String namespace) {}

  private record Watch(StandIn standIn, Kind kind) {}

  private final ControlPlane plane;
  private final List<StandIn> standIns;
  private final Set<Work> due = ConcurrentHashMap.newKeySet();
  private final Map<Watch, CompletableFuture<?>> watches = new HashMap<>();
  private final Object syncing = new Object();
  private volatile boolean paused;

  private StandInLoop(ControlPlane plane, List<StandIn> standIns) {
    this.plane = plane;
    this.standIns = standIns;
  }

  static StandInLoop start(ControlPlane plane, List<StandIn> standIns) {
    StandInLoop loop = new StandInLoop(plane, standIns);
    Scratch.daemon("stand-ins-" + plane.name(), loop::run).start();
    return loop;
  }

  void pause() {
    paused = true;
    synchronized (syncing) {
      // Holding the lock proves that no sync is under way.
      paused = true;
    }
  }

  void resume() {
    paused = false;
  }

  private void run() {
    while (true) {
      standIns.forEach(
          standIn -> standIn.watches().forEach(kind -> keepOpen(new Watch(standIn, kind))));
      standIns.stream().filter(StandIn::isDue).forEach(each -> due.add(new Work(each, "")));
      List.copyOf(due).forEach(this::sync);
      try {
        Thread.sleep(TICK_MILLIS);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void keepOpen(Watch watch) {
    if (!watches.containsKey(watch) || watches.get(watch).isDone()) {
      watches.put(watch, plane.watch(watch.kind(), new Doorbell(watch.standIn())));
    }
  }

  private void sync(Work work) {
    synchronized (syncing) {
      if (paused) {
        return;
      }
      due.remove(work);
      try {
        work.standIn().sync(work.namespace());
      } catch (Api.Refusal | UncheckedIOException e) {
        // A conflict or a stopped server: the next round sees the new state.
        due.add(work);
      } catch (RuntimeException e) {
        System.err.println("A stand-in failed on " + plane.name() + ": " + work + ": " + e);
      }
    }
  }

  private final class Doorbell implements Flow.Subscriber<String> {
    private final StandIn standIn;

    Doorbell(StandIn standIn) {
      this.standIn = standIn;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(String event) {
      due.add(
          new Work(standIn, Manifests.namespace(Manifests.JSON.readTree(event).path("object"))));
    }

    @Override
    public void onError(Throwable error) {
      // The loop opens a watch again when it ends, however it ends.
    }

    @Override
    public void onComplete() {}
  }
}
