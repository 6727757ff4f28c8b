package io.hcpreconciler.snapshot;

import io.hcpreconciler.support.Digest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Says under which key each hub's clusters are stored: the first address at which it was seen. So a
 * second hostname changes no fingerprint, and an address that leads to another hub shares none.
 */
public interface HubMemory {
  /** A key for each, in their order. These are different hubs, and get different keys. */
  List<Key> recognize(List<Contact> hubs);

  /** The key of the hub at an address that does not answer, if only one was ever seen there. */
  Optional<String> lastSeenAt(String server);

  /**
   * A hub that has answered.
   *
   * @param again reads the revision once more, since a run that overlaps may have stored a later
   *     one
   */
  record Contact(
      String name,
      String server,
      HubIdentity identity,
      EtcdRevision revision,
      Supplier<EtcdRevision> again) {}

  /**
   * How a hub is known.
   *
   * @param management what its clusters have in their ids
   * @param servers every address at which it was seen
   */
  record Key(String management, Set<String> servers) {}

  /** The key of a hub whose address is already that of another. */
  static String secondKey(String server, String distinction) {
    return server + "#" + Digest.of(distinction).substring(0, 8);
  }
}
