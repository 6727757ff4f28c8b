package io.hcpreconciler.source.live;

import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The hubs behind a run's contexts, each once and under a key of its own, with their clusters. */
final class LiveHubs {
  private final Map<String, LiveHub> byKey = new LinkedHashMap<>();
  private final Map<ClusterId, Cluster> outlines = new TreeMap<>();
  private final List<Cluster> inOrder;

  private LiveHubs(List<LiveHub> distinct) {
    for (LiveHub each : distinct) {
      LiveHub hub =
          byKey.containsKey(each.key())
              ? each.under(
                  key(
                      HubMemory.secondKey(
                          each.access().server(), each.identity().uid() + each.hub().name())))
              : each;
      byKey.put(hub.key(), hub);
      hub.outlines().forEach(outline -> outlines.put(outline.id(), outline));
      hub.access().client().giveUpOnLoss(distinct.size() > 1);
    }
    inOrder = List.copyOf(outlines.values());
  }

  /** Side by side, so that one which is down does not hold the others up. Throws if all are. */
  static LiveHubs list(List<HubAccess> ways, String namespace) {
    List<CompletableFuture<LiveHub>> others =
        ways.stream()
            .skip(1)
            .map(
                way ->
                    CompletableFuture.supplyAsync(
                        () -> LiveHub.list(way, namespace),
                        task -> new Thread(task, "hub").start()))
            .toList();
    List<LiveHub> hubs = new ArrayList<>(List.of(LiveHub.list(ways.get(0), namespace)));
    others.forEach(next -> add(hubs, next.join()));
    if (hubs.stream().allMatch(hub -> hub.failure() != null)) {
      throw Objects.requireNonNull(hubs.get(hubs.size() - 1).failure());
    }
    List<LiveHub> listed = hubs.stream().filter(hub -> hub.failure() == null).toList();
    for (LiveHub each : listed) {
      if (listed.stream().filter(other -> other.hub().isCalled(each.hub().name())).count() > 1) {
        throw new BadInput(
            "--hub gives the name '" + each.hub().name() + "' to two different hubs");
      }
    }
    // Those that answered come first, and so keep their address as their key.
    hubs.removeIf(hub -> hub.failure() == null);
    hubs.addAll(0, listed);
    return new LiveHubs(hubs);
  }

  private static void add(List<LiveHub> hubs, LiveHub next) {
    try {
      IntStream.range(0, hubs.size())
          .filter(i -> hubs.get(i).isSameAs(next))
          .findFirst()
          .ifPresentOrElse(i -> hubs.set(i, hubs.get(i).alsoAs(next)), () -> hubs.add(next));
    } catch (RunFailure e) {
      hubs.add(next.failed(e));
    }
  }

  /** Under the keys that the state has. A dead address of a hub that has answered costs nothing. */
  LiveHubs recognizedBy(HubMemory memory, Consumer<String> notes) {
    List<LiveHub> listed = all().stream().filter(hub -> hub.failure() == null).toList();
    Iterator<HubMemory.Key> keys =
        memory.recognize(listed.stream().map(LiveHub::contact).toList()).iterator();
    List<LiveHub> hubs = new ArrayList<>();
    listed.forEach(hub -> hubs.add(hub.under(keys.next())));
    for (LiveHub down : all()) {
      if (down.failure() != null) {
        String key = memory.lastSeenAt(down.access().server()).orElse(down.key());
        // At one address, two contexts may still be for two hubs, each behind its own proxy.
        IntStream.range(0, listed.size())
            .filter(
                i ->
                    hubs.get(i).key().equals(key)
                        && !hubs.get(i).access().server().equals(down.access().server()))
            .findFirst()
            .ifPresentOrElse(
                i -> {
                  hubs.set(i, hubs.get(i).alsoAs(down));
                  notes.accept(
                      down.unread().orElseThrow().display()
                          + "; its hub was read as "
                          + hubs.get(i).hub().name());
                },
                () -> hubs.add(down.under(key(key))));
      }
    }
    return new LiveHubs(hubs);
  }

  Collection<LiveHub> all() {
    return byKey.values();
  }

  Optional<LiveHub> of(ClusterId id) {
    return Optional.ofNullable(byKey.get(id.management()));
  }

  List<Cluster> outlines() {
    return inOrder;
  }

  Optional<Cluster> outline(ClusterId id) {
    return Optional.ofNullable(outlines.get(id));
  }

  private static HubMemory.Key key(String management) {
    return new HubMemory.Key(management, Set.of());
  }
}
