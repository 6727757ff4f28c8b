package io.hcpreconciler.store;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Subject;
import io.hcpreconciler.snapshot.HubMemory;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What releases that knew a hub only by its address have stored. A fingerprint cannot be made anew
 * under another key, so nothing is moved: the key follows the records.
 */
record EarlierKeys(Database database, boolean writes) {
  private static final int UIDS_TRIED = 4;

  /** The addresses with results about the hub's clusters: the one in use, then the newest. */
  List<String> of(HubMemory.Contact hub) {
    List<String> uids =
        Stream.concat(
                Stream.of(hub.identity().infrastructure()), hub.identity().clusters().stream())
            .filter(uid -> !uid.isEmpty())
            .limit(UIDS_TRIED)
            .map(uid -> "\"uid\":\"" + uid + "\"")
            .toList();
    if (uids.isEmpty()) {
      return List.of();
    }
    return database
        .jdbc()
        .sql(
            "SELECT cluster FROM results WHERE "
                + String.join(" OR ", Collections.nCopies(uids.size(), "POSITION(? IN report) > 0"))
                + " ORDER BY run_id DESC")
        .params(uids)
        .query((row, number) -> row.getString(1))
        .list()
        .stream()
        .map(cluster -> cluster.substring(cluster.indexOf('@') + 1))
        .filter(key -> key.startsWith("http"))
        .distinct()
        .sorted(Comparator.comparing(key -> !key.equals(hub.server())))
        .toList();
  }

  /**
   * Drops the open findings of a hub's second address, if its key has each of them too.
   *
   * @return false while something is open under that address alone, which must then stay its key
   */
  boolean handOver(String server, String key) {
    List<TrackedFinding> open = new OpenFindings(database).all();
    Map<List<Object>, TrackedFinding> kept = new HashMap<>();
    open.stream()
        .filter(each -> key.equals(each.finding().management()))
        .forEach(each -> kept.put(trouble(each), each));
    List<TrackedFinding> copies =
        open.stream().filter(each -> server.equals(each.finding().management())).toList();
    if (!copies.stream().allMatch(copy -> kept.containsKey(trouble(copy)))
        || new Journal(database)
            .unfinished().stream()
                .anyMatch(each -> server.equals(each.intake().cluster().management()))) {
      return false;
    }
    if (writes) {
      copies.forEach(copy -> drop(copy, Objects.requireNonNull(kept.get(trouble(copy)))));
    }
    return true;
  }

  private void drop(TrackedFinding copy, TrackedFinding kept) {
    database
        .jdbc()
        .sql(
            "UPDATE open_findings SET first_seen = LEAST(first_seen, ?), announced = (announced OR ?) WHERE fingerprint = ?")
        .params(copy.since().toEpochMilli(), copy.announced(), kept.finding().fingerprint())
        .update();
    database
        .jdbc()
        .sql("DELETE FROM open_findings WHERE fingerprint = ?")
        .param(copy.finding().fingerprint())
        .update();
  }

  private static List<Object> trouble(TrackedFinding tracked) {
    Notice finding = tracked.finding();
    Subject subject = finding.subject();
    return List.of(
        finding.cluster(), finding.rule(), subject == null ? finding.message() : subject.object());
  }
}
