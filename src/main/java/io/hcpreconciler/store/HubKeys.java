package io.hcpreconciler.store;

import io.hcpreconciler.snapshot.EtcdRevision;
import io.hcpreconciler.snapshot.HubIdentity;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.snapshot.HubMemory.Contact;
import io.hcpreconciler.store.KnownHubs.Address;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides which known hub each of a run's is. At a known address it is the same unless its UIDs say
 * otherwise. At a new one, its UIDs must match and its etcd must have counted on from there.
 */
final class HubKeys {
  private final List<Address> addresses;
  private final EarlierKeys earlier;

  /** The keys of this run's hubs so far, and the rows that they have claimed. */
  private final Set<String> taken = new HashSet<>();

  private final Set<Address> claimed = new HashSet<>();

  /** {@code known} is oldest first. */
  HubKeys(List<Address> known, EarlierKeys earlier) {
    this.addresses = new ArrayList<>(known);
    this.earlier = earlier;
  }

  List<Address> addresses() {
    return addresses;
  }

  List<HubMemory.Key> of(List<Contact> hubs) {
    // Where two share a key and must part, it stays with the address that it was made from.
    List<Contact> ownersFirst =
        hubs.stream().sorted(Comparator.comparing(hub -> !isKey(hub.server()))).toList();
    Map<Contact, HubMemory.Key> keys = new HashMap<>();
    ownersFirst.forEach(hub -> keys.put(hub, of(hub)));
    return hubs.stream().map(hub -> Objects.requireNonNull(keys.get(hub))).toList();
  }

  private HubMemory.Key of(Contact hub) {
    Optional<Address> own =
        addresses.stream()
            .filter(each -> each.server().equals(hub.server()) && !claimed.contains(each))
            .filter(each -> !each.identity().contradicts(hub.identity()))
            .max(
                Comparator.comparing((Address each) -> each.identity().matches(hub.identity()))
                    .thenComparing(each -> each.name().equals(hub.name())));
    String key = own.map(was -> atKnownAddress(hub, was)).orElseGet(() -> atNewAddress(hub));
    own.ifPresent(addresses::remove);
    Address now =
        new Address(
            hub.server(),
            key,
            hub.name(),
            hub.identity().after(own.map(Address::identity).orElse(HubIdentity.UNKNOWN)),
            hub.revision());
    addresses.add(now);
    claimed.add(now);
    taken.add(key);
    Set<String> servers =
        addresses.stream()
            .filter(each -> each.key().equals(key))
            .map(Address::server)
            .collect(Collectors.toSet());
    servers.add(key);
    boolean mustWait = !isKey(hub.server()) && !earlier.handOver(hub.server(), key);
    return new HubMemory.Key(mustWait ? hub.server() : key, servers);
  }

  private String atKnownAddress(Contact hub, Address was) {
    String key = was.key();
    List<Address> others =
        addresses.stream().filter(each -> each.key().equals(key) && !each.equals(was)).toList();
    if (taken.contains(key)) {
      return newKey(hub);
    } else if (hub.revision().isBehind(was.revision())) {
      // It was restored in place, so what its other addresses showed no longer counts.
      others.forEach(each -> replace(each, key, hub.revision()));
      return key;
    }
    List<Address> ahead =
        others.stream()
            .filter(
                each ->
                    hub.revision().isBehind(each.revision())
                        && hub.again().get().isBehind(each.revision()))
            .toList();
    if (!ahead.isEmpty() && !key.equals(hub.server())) {
      return newKey(hub);
    }
    ahead.forEach(
        copy ->
            replace(
                copy, newKey(copy.server(), copy.identity().uid() + copy.name()), copy.revision()));
    return key;
  }

  private String atNewAddress(Contact hub) {
    Map<String, Address> newest = new HashMap<>();
    addresses.stream()
        .filter(each -> each.identity().matches(hub.identity()))
        .forEach(each -> newest.put(each.key(), each));
    if (newest.isEmpty()) {
      return earlier.of(hub).stream()
          .filter(
              key ->
                  !isKey(key)
                      && (key.equals(hub.server())
                          || addresses.stream().noneMatch(each -> each.server().equals(key))))
          .findFirst()
          .orElseGet(() -> newKey(hub));
    }
    return newest.values().stream()
        .filter(each -> !taken.contains(each.key()))
        .filter(
            each ->
                hub.revision().follows(each.revision())
                    || hub.again().get().follows(each.revision()))
        .max(Comparator.comparingLong(each -> each.revision().number()))
        .map(Address::key)
        .orElseGet(() -> newKey(hub));
  }

  private String newKey(Contact hub) {
    return newKey(hub.server(), hub.identity().uid() + hub.name());
  }

  private String newKey(String server, String distinction) {
    String key = server;
    while (isKey(key)) {
      key = HubMemory.secondKey(server, key.equals(server) ? distinction : key);
    }
    return key;
  }

  private boolean isKey(String text) {
    return addresses.stream().anyMatch(each -> each.key().equals(text));
  }

  private void replace(Address address, String key, EtcdRevision revision) {
    addresses.set(
        addresses.indexOf(address),
        new Address(address.server(), key, address.name(), address.identity(), revision));
  }
}
