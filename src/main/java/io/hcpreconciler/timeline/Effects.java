package io.hcpreconciler.timeline;

import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a cluster's objects say became of them: restarts, conditions and Events. */
record Effects(List<Resource> objects, Instant start, boolean countsEvents) {
  /** Every pod's start and every election leave these. */
  private static final Set<String> ROUTINE =
      Set.of(
          "AddedInterface",
          "Created",
          "LeaderElection",
          "NodeAllocatableEnforced",
          "NodeHasNoDiskPressure",
          "NodeHasSufficientMemory",
          "NodeHasSufficientPID",
          "Pulled",
          "Pulling",
          "RegisteredNode",
          "SawCompletedJob",
          "Scheduled",
          "Started",
          "SuccessfulCreate",
          "SuccessfulDelete");

  private static final Duration STARTING = Duration.ofMinutes(10);

  /** These rank with changes, since they so often begin an incident. */
  Stream<Happening> nodeRestarts() {
    return of(Kind.NODE).flatMap(this::restart);
  }

  Stream<Happening> rest() {
    return Stream.of(
            of(Kind.POD).map(Pod::new).flatMap(Effects::containerRestarts),
            objects.stream().flatMap(Effects::conditions),
            events())
        .flatMap(Function.identity());
  }

  /** A node that turns Ready may only have been out of reach. Its containers show a restart. */
  private Stream<Happening> restart(Resource node) {
    List<Container> ended =
        of(Kind.POD)
            .map(Pod::new)
            .filter(pod -> pod.resource().api() == node.api() && pod.nodeName().equals(node.name()))
            .flatMap(pod -> pod.containers().stream())
            .filter(Container::endedWithItsNode)
            .toList();
    return Happening.at(
        ended.stream()
            .flatMap(container -> container.lastRunEnded().stream())
            .max(Instant::compareTo),
        node,
        "Restarted, as containers that ended with it show");
  }

  private static Stream<Happening> containerRestarts(Pod pod) {
    return pod.containers().stream()
        .filter(each -> each.restarts() > 0 && !each.hasSucceeded() && !each.endedWithItsNode())
        .flatMap(
            each ->
                Happening.at(
                    each.lastRunEnded(),
                    pod.resource(),
                    "Container %s last ended with exit code %d%s, and has had %s"
                        .formatted(
                            each.name(),
                            each.lastExitCode().orElse(0),
                            each.lastReason().isEmpty() ? "" : " (" + each.lastReason() + ")",
                            Words.count(each.restarts(), "restart"))));
  }

  /** Those that changed together are one line. */
  private static Stream<Happening> conditions(Resource object) {
    Map<Instant, List<Condition>> byTime = new TreeMap<>();
    for (Condition condition : object.conditions()) {
      condition
          .since()
          .filter(time -> isNews(object, condition, time))
          .ifPresent(time -> byTime.computeIfAbsent(time, any -> new ArrayList<>()).add(condition));
    }
    return byTime.entrySet().stream()
        .map(each -> new Happening(each.getKey(), object.ref(), describe(object, each.getValue())));
  }

  /** A pod's other conditions repeat Ready, and it is no news that a new object came to work. */
  private static boolean isNews(Resource object, Condition condition, Instant time) {
    if (Kind.POD.is(object.ref())
        && (new Pod(object).phase().equals("Succeeded")
            || !(condition.type().equals("Ready")
                || (condition.type().equals("PodScheduled") && condition.isFalse())
                || condition.type().equals("DisruptionTarget")))) {
      return false;
    }
    boolean isNew = object.created().filter(made -> time.isBefore(made.plus(STARTING))).isPresent();
    // Of a node that has come back, Ready says it all.
    boolean isAside = Kind.NODE.is(object.ref()) && !condition.type().equals("Ready");
    return isBad(condition) || !(isNew || isAside);
  }

  /** By its name alone, which is enough to choose whose message is worth a line. */
  private static boolean isBad(Condition condition) {
    String type = condition.type();
    if (type.equals("Progressing")) {
      return condition.reason().equals("ProgressDeadlineExceeded");
    } else if (condition.isFalse() && condition.reason().equals("AsExpected")) {
      return false;
    } else if (type.matches("Updating.+")) {
      return !condition.message().isBlank(); // a NodePool's, which may be False for a failure
    }
    return type.matches(
            ".*(Degraded|Fail|Pressure|Unavailable|Disruption|Updating|Progressing|Recovery|Paused).*")
        ? !condition.isFalse()
        : !condition.isTrue();
  }

  private static String describe(Resource object, List<Condition> together) {
    List<Condition> worstFirst =
        together.stream()
            .sorted(
                Comparator.comparing((Condition each) -> !isBad(each))
                    .thenComparing(each -> each.message().isBlank()))
            .toList();
    Condition first = worstFirst.get(0);
    String said =
        isBad(first)
            ? SafeText.brief(first.quote())
            : Kind.NODE.is(object.ref()) ? "it is back, as after a restart" : "";
    return Words.list(worstFirst.stream().map(each -> each.type() + "=" + each.status()).toList())
        + (said.isEmpty() ? "" : ": " + said);
  }

  /** One line for each object and reason, at the first time, with the last message. */
  private Stream<Happening> events() {
    return of(Kind.EVENT)
        .map(Event::new)
        .filter(event -> event.isWarning() || !ROUTINE.contains(event.reason()))
        .sorted(Comparator.comparing(Event::lastSeen))
        .collect(
            Collectors.groupingBy(
                event ->
                    List.of(event.about(), event.reason(), event.message().replaceAll("\\d+", "")),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(this::series);
  }

  /** One that began before the timeline does is told when it was last seen. */
  private Happening series(List<Event> alike) {
    Event last = alike.get(alike.size() - 1);
    Instant first = alike.stream().map(Event::firstSeen).min(Instant::compareTo).orElseThrow();
    long count = alike.stream().mapToLong(Event::count).sum();
    boolean repeats = countsEvents && count > 1;
    String said =
        Words.because((last.isWarning() ? "Warning " : "Event ") + last.reason(), last.message());
    if (first.isBefore(start)) {
      return new Happening(
          last.lastSeen(),
          last.about(),
          said + (repeats ? " (" + count + " times since " + first + ")" : ""));
    }
    return new Happening(
        first,
        last.about(),
        said + (repeats ? " (" + count + " times until " + last.lastSeen() + ")" : ""));
  }

  private Stream<Resource> of(Kind kind) {
    return objects.stream().filter(each -> kind.is(each.ref()));
  }
}
