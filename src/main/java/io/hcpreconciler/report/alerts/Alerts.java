package io.hcpreconciler.report.alerts;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.finding.Alert.Urgency;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unread;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes the alerts from one run to the next. Each root or incident has one that fires. It ends only
 * when its findings close, or when another takes it over in the same post.
 *
 * <p>Alertmanager knows an alert by its labels. So one keeps them while its trouble is renamed or
 * its cause is found, and only another urgency or a wider incident is told as a new alert.
 */
public final class Alerts {
  /** An end is sent for this long, so that it reaches each replica behind one address. */
  private static final Duration RESENT = Duration.ofMinutes(30);

  /** An end that no run could deliver is given up. */
  private static final Duration UNDELIVERED = Duration.ofDays(7);

  /** So that a crash loop does not page at every turn. */
  private static final Duration CALMS_AFTER = Duration.ofMinutes(15);

  /** One lost request does not page. */
  private static final Duration HUB_PAGES_AFTER = Duration.ofMinutes(3);

  /** A hub that no run has asked for in this long has left the fleet. */
  private static final Duration HUB_FORGOTTEN = Duration.ofDays(1);

  /** Among an alert's causes, a hub has this before its address. */
  private static final String HUB = "hub ";

  private final Map<String, Alert> byId = new TreeMap<>();

  /** By fingerprint, the ids of the firing alerts that have it among their causes. */
  private final SetMultimap<String, String> holders = HashMultimap.create();

  private final Instant now;

  public Alerts(List<Alert> stored, Instant now) {
    this.now = now;
    stored.stream().filter(each -> !endedBefore(each, now.minus(UNDELIVERED))).forEach(this::put);
  }

  public List<Alert> all() {
    return List.copyOf(byId.values());
  }

  /** Those that must be kept once every replica has taken a post of this time. */
  public static List<Alert> afterDelivery(List<Alert> alerts, List<Alert> sent, Instant now) {
    Set<Alert> done =
        sent.stream()
            .filter(each -> endedBefore(each, now.minus(RESENT)))
            .collect(Collectors.toSet());
    return alerts.stream().filter(each -> !done.contains(each)).toList();
  }

  /**
   * Ends those whose findings have closed. What a run did not see is still open, so it ends
   * nothing.
   *
   * @param open the fingerprints of all errors and warnings that the state has open
   * @param successors by the fingerprint of a superseded finding, the one that tells it now
   * @param hubsRead the addresses of the hubs that this run read to the end
   */
  public Alerts follow(Set<String> open, Map<String, String> successors, Set<String> hubsRead) {
    for (Alert alert : firing().toList()) {
      Map<String, String> left = new TreeMap<>();
      alert
          .causes()
          .forEach(
              (cause, cluster) -> {
                String current =
                    open.contains(cause) ? cause : successors.getOrDefault(cause, cause);
                boolean lasts =
                    cause.startsWith(HUB)
                        ? !hubsRead.contains(cause.substring(HUB.length()))
                            && !isOlder(alert.confirmedAt(), HUB_FORGOTTEN)
                        : open.contains(current);
                if (lasts) {
                  left.put(current, cluster);
                }
              });
      put(alert.keptBy(left, Set.copyOf(Sets.intersection(alert.symptoms(), open)), now));
    }
    return this;
  }

  /** Gives an alert to each root, incident and unreadable hub of a report. */
  public Alerts raise(Report report, AlertText text) {
    report.unreadHubs().forEach(this::raise);
    return raise(report, text, any -> true);
  }

  /**
   * For a run that has yet to find out what has closed. It cannot tell a new trouble from an old
   * one under a new name, so it raises only what must not wait.
   */
  public Alerts raiseOutages(Report report, AlertText text) {
    return raise(report, text, isUntoldOutage());
  }

  public boolean lacksAnOutageOf(Report report) {
    return Root.in(report).stream().anyMatch(isUntoldOutage());
  }

  private Predicate<Root> isUntoldOutage() {
    Set<String> told =
        firing()
            .filter(alert -> alert.urgency() == Urgency.CRITICAL)
            .flatMap(
                alert ->
                    alert.causes().values().stream()
                        .map(name -> name + "@" + alert.labels().get("hub")))
            .collect(Collectors.toSet());
    return root ->
        root.urgency() == Urgency.CRITICAL
            && !told.contains(root.clusterName() + "@" + root.cluster().hub());
  }

  private Alerts raise(Report report, AlertText text, Predicate<Root> isDue) {
    List<Root> roots = withoutThoseToldBetter(Root.in(report));
    Set<String> listed = chains(roots);
    Set<String> incidents = incidents(roots, listed);
    Map<List<Object>, List<Root>> troubles = new LinkedHashMap<>();
    for (Root root : roots) {
      String shared = root.shared();
      troubles
          .computeIfAbsent(
              shared != null && incidents.contains(shared)
                  ? List.of(shared, text.chosen().of(root.cluster()))
                  : List.of(root.fingerprint()),
              any -> new ArrayList<>())
          .add(root);
    }
    troubles.values().stream()
        .filter(members -> members.stream().anyMatch(isDue))
        .forEach(
            members ->
                raise(members, incidents.contains(members.get(0).shared()), listed, report, text));
    return this;
  }

  /** The causes that several clusters have, counting those of other runs and shards. */
  private Set<String> incidents(List<Root> roots, Set<String> listed) {
    SetMultimap<String, String> hit = HashMultimap.create();
    Set<String> incidents = new HashSet<>();
    roots.forEach(
        root -> Stream.ofNullable(root.shared()).forEach(id -> hit.put(id, root.clusterName())));
    for (Alert alert : firing().toList()) {
      String shared = alert.shared();
      if (shared != null) {
        hit.putAll(
            shared, Maps.filterKeys(alert.causes(), each -> !listed.contains(each)).values());
        if (isIncident(alert)) {
          incidents.add(shared);
        }
      }
    }
    hit.keySet().stream().filter(id -> hit.get(id).size() > 1).forEach(incidents::add);
    return incidents;
  }

  /**
   * A run that sees less shows a symptom as a root, or a part of an incident as a trouble of its
   * own. Unless it is now more urgent, the alert from a run that saw more stands as it is.
   */
  private List<Root> withoutThoseToldBetter(List<Root> roots) {
    Set<String> listed = chains(roots);
    Map<String, Alert> bySymptom = new HashMap<>();
    firing().forEach(alert -> alert.symptoms().forEach(each -> bySymptom.put(each, alert)));
    return roots.stream()
        .filter(
            root -> {
              Stream<Alert> ofUnseenCause =
                  Stream.ofNullable(bySymptom.get(root.fingerprint()))
                      .filter(
                          alert ->
                              !listed.containsAll(
                                  Maps.filterValues(alert.causes(), root.clusterName()::equals)
                                      .keySet()));
              Stream<Alert> ofFullerRead =
                  root.isSeenInFull() ? Stream.empty() : holdersOf(Set.of(root.fingerprint()));
              return Stream.concat(ofUnseenCause, ofFullerRead)
                  .allMatch(alert -> root.urgency().compareTo(alert.urgency()) < 0);
            })
        .toList();
  }

  /**
   * @param members one root, or those of an incident that go to one team; the most urgent first
   */
  private void raise(
      List<Root> members, boolean isIncident, Set<String> listed, Report report, AlertText text) {
    Root lead = members.get(0);
    Set<String> chains = chains(members);
    Map<String, String> chosen = text.chosen().of(lead.cluster());
    Predicate<Alert> isOfIncident =
        each ->
            isIncident
                && Objects.equals(each.shared(), lead.shared())
                && ChosenLabels.among(each.labels()).equals(chosen);
    List<Alert> earlier =
        Stream.concat(
                holdersOf(chains), isIncident ? firing().filter(isOfIncident) : Stream.empty())
            .distinct()
            .sorted(Comparator.comparing(Alert::urgency).thenComparing(Alert::startsAt))
            .toList();
    Optional<Alert> own =
        earlier.stream()
            .filter(
                each ->
                    isIncident ? isIncident(each) && isOfIncident.test(each) : !isIncident(each))
            .findFirst();

    Map<String, String> causes = new TreeMap<>();
    Set<String> symptoms = new TreeSet<>(chains);
    members.forEach(root -> causes.put(root.fingerprint(), root.clusterName()));
    Urgency seen = lead.urgency();
    for (Alert alert : earlier) {
      // What this run did not list comes along. What it lists under another root does not.
      boolean isWhole = own.equals(Optional.of(alert)) || isOfIncident.test(alert);
      Map<String, String> left = new TreeMap<>();
      alert
          .causes()
          .forEach(
              (cause, cluster) ->
                  (chains.contains(cause) || (isWhole && !listed.contains(cause)) ? causes : left)
                      .put(cause, cluster));
      if (isWhole) {
        symptoms.addAll(alert.symptoms());
      }
      if (isWhole && !isIncident(alert) && Collections.disjoint(alert.causes().keySet(), listed)) {
        seen = Collections.min(List.of(seen, alert.urgency()));
      }
      put(
          isWhole || left.isEmpty()
              ? alert.takenOver(now)
              : alert.keptBy(left, alert.symptoms(), now));
    }
    symptoms.removeAll(causes.keySet());

    Urgency urgency = seen;
    Optional<Alert> kept =
        own.filter(each -> keepsItsUrgency(each, urgency, members, listed, causes));
    add(
        new Alert(
            kept.map(Alert::labels)
                .orElseGet(
                    () ->
                        isIncident
                            ? text.labelsOfIncident(lead, urgency, report)
                            : text.labels(lead, urgency)),
            isIncident ? text.annotationsOfIncident(lead, causes.values()) : text.annotations(lead),
            kept.map(Alert::startsAt).orElse(now),
            kept.filter(each -> each.urgency() != urgency).map(Alert::confirmedAt).orElse(now),
            null,
            lead.shared(),
            causes,
            symptoms));
  }

  /**
   * Worse is told at once. Better must have lasted, and be seen of all that the alert stands for.
   */
  private boolean keepsItsUrgency(
      Alert alert,
      Urgency seen,
      List<Root> members,
      Set<String> listed,
      Map<String, String> causes) {
    if (seen.compareTo(alert.urgency()) <= 0) {
      return seen == alert.urgency();
    }
    return !isOlder(alert.confirmedAt(), CALMS_AFTER)
        || !listed.containsAll(causes.keySet())
        || !members.stream().allMatch(Root::isSeenInFull)
        || (alert.urgency() == Urgency.CRITICAL
            && members.stream().anyMatch(root -> root.cluster().health() == Health.UNKNOWN));
  }

  private void raise(Unread hub) {
    String cause = HUB + hub.management();
    Optional<Alert> earlier = holdersOf(Set.of(cause)).findFirst();
    Instant start = earlier.map(Alert::startsAt).orElse(now);
    earlier.ifPresent(each -> put(each.takenOver(now)));
    add(
        new Alert(
            AlertText.labels(
                hub, isOlder(start, HUB_PAGES_AFTER) ? Urgency.CRITICAL : Urgency.WARNING),
            AlertText.annotations(hub),
            start,
            now,
            null,
            null,
            Map.of(cause, ""),
            Set.of()));
  }

  /** One that still fires under the same labels is the same alert, and loses none of its causes. */
  private void add(Alert alert) {
    Map<String, String> causes = new TreeMap<>(alert.causes());
    Optional.ofNullable(byId.get(alert.id())).ifPresent(same -> causes.putAll(same.causes()));
    put(alert.keptBy(causes, alert.symptoms(), now));
  }

  private void put(Alert alert) {
    String id = alert.id();
    Alert was = byId.put(id, alert);
    if (was != null) {
      was.causes().keySet().forEach(cause -> holders.remove(cause, id));
    }
    alert.causes().keySet().forEach(cause -> holders.put(cause, id));
  }

  private Stream<Alert> firing() {
    return byId.values().stream().filter(Alert::fires);
  }

  private Stream<Alert> holdersOf(Set<String> causes) {
    return causes.stream()
        .flatMap(cause -> holders.get(cause).stream())
        .distinct()
        .map(id -> Objects.requireNonNull(byId.get(id)));
  }

  private boolean isOlder(Instant time, Duration age) {
    return !now.isBefore(time.plus(age));
  }

  private static boolean isIncident(Alert alert) {
    return alert.labels().containsKey("incident");
  }

  private static boolean endedBefore(Alert alert, Instant time) {
    return alert.endedAt() != null && alert.endedAt().isBefore(time);
  }

  private static Set<String> chains(List<Root> roots) {
    return roots.stream().flatMap(Root::chain).collect(Collectors.toSet());
  }
}
