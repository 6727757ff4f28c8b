package io.hcpreconciler.store;

import io.hcpreconciler.snapshot.EtcdRevision;
import io.hcpreconciler.snapshot.HubIdentity;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The hubs that runs with this state have seen, and the addresses at which they did. */
public final class KnownHubs implements HubMemory {
  private final Database database;
  private final boolean writes;

  /** One hub at one address, as it was last seen there. */
  record Address(
      String server, String key, String name, HubIdentity identity, EtcdRevision revision) {}

  private KnownHubs(Database database, boolean writes) {
    this.database = database;
    this.writes = writes;
  }

  public static KnownHubs in(Database database) {
    return new KnownHubs(database, true);
  }

  /** Gives the same keys, and remembers nothing. */
  public static KnownHubs readOnly(Database database) {
    return new KnownHubs(database, false);
  }

  @Override
  public List<Key> recognize(List<Contact> hubs) {
    List<Key> keys = new ArrayList<>();
    Runnable work =
        () -> {
          List<Address> before = addresses();
          HubKeys known = new HubKeys(before, new EarlierKeys(database, writes));
          keys.addAll(known.of(hubs));
          if (writes) {
            before.stream().filter(each -> !known.addresses().contains(each)).forEach(this::delete);
            known.addresses().stream().filter(each -> !before.contains(each)).forEach(this::insert);
          }
        };
    if (writes) {
      database.exclusively(work);
    } else {
      work.run();
    }
    return keys;
  }

  @Override
  public Optional<String> lastSeenAt(String server) {
    List<String> keys =
        addresses().stream().filter(each -> each.server.equals(server)).map(Address::key).toList();
    return keys.size() == 1 ? Optional.of(keys.get(0)) : Optional.empty();
  }

  /** What the last run called each hub, by any {@code management} that its records may have. */
  public Map<String, String> names() {
    List<Address> all = addresses();
    Map<String, String> names = new HashMap<>();
    all.forEach(each -> names.put(each.server, each.name));
    all.forEach(each -> names.put(each.key, each.name));
    return names;
  }

  /** Whether the two are the keys of hubs that were seen to differ. */
  public boolean areApart(String one, String other) {
    return !one.equals(other)
        && addresses().stream().map(Address::key).toList().containsAll(List.of(one, other));
  }

  /** With this one, each {@code management} that records of the same hub may have. */
  public Set<String> keysLike(String management) {
    List<Address> all = addresses();
    Set<String> keys = all.stream().map(Address::key).collect(Collectors.toSet());
    Map<String, String> hubOf = new HashMap<>();
    all.forEach(each -> hubOf.put(each.server, each.key));
    keys.forEach(key -> hubOf.put(key, key));
    String hub = hubOf.getOrDefault(management, management);
    hubOf.values().removeIf(other -> !other.equals(hub));
    Set<String> same = new HashSet<>(hubOf.keySet());
    same.add(management);
    return same;
  }

  /** Oldest first. */
  private List<Address> addresses() {
    return database
        .jdbc()
        .sql("SELECT * FROM hcp_hubs")
        .query(
            (row, number) ->
                new Address(
                    row.getString("server"),
                    row.getString("management"),
                    row.getString("hub_name"),
                    Json.mapper().readValue(row.getString("uids"), HubIdentity.class),
                    new EtcdRevision(
                        row.getLong("revision"), Instant.ofEpochMilli(row.getLong("seen_at")))))
        .list()
        .stream()
        .sorted(
            Comparator.comparing((Address each) -> each.revision.at())
                .thenComparingLong(each -> each.revision.number()))
        .toList();
  }

  private void delete(Address address) {
    database
        .jdbc()
        .sql("DELETE FROM hcp_hubs WHERE server = ? AND management = ?")
        .params(address.server, address.key)
        .update();
  }

  private void insert(Address address) {
    database
        .jdbc()
        .sql(
            "INSERT INTO hcp_hubs (server, management, hub_name, uids, revision, seen_at) VALUES (?, ?, ?, ?, ?, ?)")
        .params(
            address.server,
            address.key,
            address.name,
            Json.mapper().writeValueAsString(address.identity),
            address.revision.number(),
            address.revision.at().toEpochMilli())
        .update();
  }
}
