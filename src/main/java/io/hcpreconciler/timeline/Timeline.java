package io.hcpreconciler.timeline;

import io.hcpreconciler.evidence.Sightings;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.store.OwnWrites;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What happened to one cluster, oldest first.
 *
 * @param leftOut how many more lines {@code --since} would show for the same period
 */
public record Timeline(Instant since, List<Happening> lines, int leftOut) {
  private static final Duration USUAL = Duration.ofHours(24);
  private static final Duration LEAD = Duration.ofHours(1);
  private static final Duration TOGETHER = Duration.ofMinutes(2);
  private static final int MOST_LINES = 100;
  private static final int REPORTED_LINES = 20;

  /** What differs between replicas that fare alike: a UID, and how often an Event came. */
  private static final Pattern INCIDENTAL =
      Pattern.compile("\\p{XDigit}{8}-[\\p{XDigit}-]{27}| \\(\\d+ times [^)]*\\)$");

  /** These hold pods or budgets of the tenant's, or of other clusters. */
  private static final Set<Input> OTHERS = Set.of(Input.PODS, Input.MANAGEMENT_PODS, Input.BUDGETS);

  private static final Set<Input> WORKLOADS =
      Set.of(
          Input.CONTROL_PLANE_PODS,
          Input.CONTROL_PLANE_DEPLOYMENTS,
          Input.CONTROL_PLANE_STATEFUL_SETS);

  /** As {@code explain} shows it. A start that was asked for lifts the limit on its length. */
  public static Timeline of(
      Cluster cluster, ClusterReport report, OwnWrites writes, Optional<Instant> asked) {
    return of(
        cluster, report, writes, asked, asked.isPresent() ? Integer.MAX_VALUE : MOST_LINES, true);
  }

  /** The few lines nearest the onset, which a report keeps. An Event that repeats changes none. */
  public static List<Happening> brief(Cluster cluster, ClusterReport report) {
    return of(
            withShortcuts(cluster), report, OwnWrites.NONE, Optional.empty(), REPORTED_LINES, false)
        .lines();
  }

  /** Without what a source may skip as healthy, so that every source gives the same report. */
  private static Cluster withShortcuts(Cluster whole) {
    boolean works = whole.id().isHosted() && new Sightings(whole).ofControlPlane().isWorking();
    Cluster cluster = whole;
    for (Input input : Input.values()) {
      if (whole.has(input)
          && (input.followsFrom(whole)
              || input == Input.CONTROL_PLANE_SERVICES
              || (works && WORKLOADS.contains(input)))) {
        cluster = cluster.with(input, new Reading.Skipped());
      }
    }
    return cluster;
  }

  private static Timeline of(
      Cluster cluster,
      ClusterReport report,
      OwnWrites writes,
      Optional<Instant> asked,
      int most,
      boolean countsEvents) {
    List<Happening> onsets =
        report.causes().stream()
            .flatMap(
                cause ->
                    Stream.ofNullable(cause.since())
                        .map(
                            time ->
                                new Happening(
                                    time,
                                    cause.object(),
                                    Happening.ONSET + SafeText.clip(cause.message(), 200))))
            .toList();
    Optional<Instant> onset = onset(report);
    Instant since = asked.orElseGet(() -> usualStart(cluster, onset));
    List<Resource> objects = objects(cluster, report);
    Effects effects = new Effects(objects, since, countsEvents);
    List<Happening> changes =
        fold(
            Stream.concat(new Changes(cluster, objects, writes).all(), effects.nodeRestarts()),
            since);
    List<Happening> faults = fold(onsets.stream(), since);
    List<Happening> rest = fold(effects.rest(), since);

    // Where there are too many, changes get most of the room, and what is near the fault stays.
    Instant focus = onset.orElse(cluster.now());
    Set<Happening> shown = new HashSet<>(nearest(faults, focus, most));
    int room = most - shown.size();
    shown.addAll(nearest(changes, focus, room - Math.min(rest.size(), room / 3)));
    shown.addAll(nearest(rest, focus, room - Math.min(changes.size(), room - room / 3)));
    List<Happening> all =
        Stream.of(changes, faults, rest)
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Happening::time))
            .toList();
    List<Happening> lines = all.stream().filter(shown::contains).toList();
    return new Timeline(since, lines, all.size() - lines.size());
  }

  private static List<Happening> nearest(List<Happening> all, Instant focus, int most) {
    return all.stream()
        .sorted(Comparator.comparing(each -> Duration.between(each.time(), focus).abs()))
        .limit(most)
        .toList();
  }

  /** When the first of the worst open findings began. */
  private static Optional<Instant> onset(ClusterReport report) {
    return report.open().stream()
        .filter(each -> each.since() != null)
        .min(
            Comparator.comparing(Finding::severity)
                .thenComparing(each -> Objects.requireNonNull(each.since())))
        .map(Finding::since);
  }

  /** The last day without the install, but always from before the fault. */
  private static Instant usualStart(Cluster cluster, Optional<Instant> onset) {
    Instant day = cluster.now().minus(USUAL);
    Instant start =
        cluster
            .history()
            .installedAt()
            .filter(done -> done.isAfter(day) && done.isBefore(cluster.now()))
            .orElse(day);
    return onset
        .map(time -> time.minus(LEAD))
        .filter(start::isAfter)
        .orElse(start)
        .truncatedTo(ChronoUnit.SECONDS);
  }

  /** The cluster's own, with the management nodes that run it, and the Events about them. */
  private static List<Resource> objects(Cluster cluster, ClusterReport report) {
    Set<String> hosts =
        Stream.concat(
                Stream.of(Input.CONTROL_PLANE_PODS, Input.OPERATOR_PODS)
                    .flatMap(input -> cluster.ifSeen(input).stream())
                    .map(pod -> new Pod(pod).nodeName()),
                report.findings().stream().map(each -> each.object().name()))
            .collect(Collectors.toSet());
    Set<ObjectRef> specs =
        Input.in(Input.Place.SPEC).stream()
            .flatMap(input -> cluster.ifSeen(input).stream())
            .map(Resource::ref)
            .collect(Collectors.toSet());
    Map<ObjectRef, Resource> objects = new LinkedHashMap<>();
    for (Input input : Input.values()) {
      for (Resource each :
          OTHERS.contains(input) || input.is(Input.Trait.ONLY_UPGRADED)
              ? List.<Resource>of()
              : cluster.ifSeen(input)) {
        boolean isItsOwn =
            switch (input) {
              case MANAGEMENT_NODES -> hosts.contains(each.name());
              case MANAGEMENT_NODE_EVENTS -> hosts.contains(new Event(each).about().name());
              case HOSTED_CLUSTER_EVENTS ->
                  specs.stream()
                      .anyMatch(spec -> spec.display().equals(new Event(each).about().display()));
              default -> true;
            };
        if (isItsOwn) {
          objects.putIfAbsent(each.ref(), each);
        }
      }
    }
    return List.copyOf(objects.values());
  }

  /** What several objects of a kind did within moments is one line, under the first of them. */
  private static List<Happening> fold(Stream<Happening> happenings, Instant since) {
    List<List<Happening>> groups = new ArrayList<>();
    Map<List<Object>, List<Happening>> open = new HashMap<>();
    happenings
        .filter(each -> !each.time().isBefore(since))
        .distinct()
        .sorted(
            Comparator.comparing(Happening::time).thenComparing(each -> each.object().display()))
        .forEachOrdered(
            each -> {
              List<Happening> group = open.get(likeness(each));
              if (group == null || each.time().isAfter(group.get(0).time().plus(TOGETHER))) {
                group = new ArrayList<>();
                groups.add(group);
                open.put(likeness(each), group);
              }
              group.add(each);
            });
    return groups.stream().map(Timeline::asOne).toList();
  }

  private static List<Object> likeness(Happening each) {
    ObjectRef object = each.object();
    return List.of(
        object.api(),
        object.kind(),
        object.namespaceOrEmpty(),
        INCIDENTAL
            .matcher(
                each.what()
                    .replaceAll(
                        "(?<![a-z0-9])" + Pattern.quote(object.name()) + "(?![a-z0-9])", ""))
            .replaceAll(""));
  }

  private static Happening asOne(List<Happening> group) {
    Happening first = group.get(0);
    List<String> others =
        group.stream().map(each -> each.object().name()).distinct().skip(1).toList();
    return others.isEmpty()
        ? first
        : new Happening(
            first.time(), first.object(), first.what() + " (also " + Words.list(others) + ")");
  }
}
