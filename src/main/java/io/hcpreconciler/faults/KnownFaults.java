package io.hcpreconciler.faults;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import io.hcpreconciler.evidence.Observation;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The faults that are known by their words wherever those appear: in a log, a termination message,
 * an Event or a condition. A team's come before ours.
 */
public final class KnownFaults {
  public static final KnownFaults BUILT_IN = new KnownFaults(List.of());

  /** The files in {@code faults/causes}. */
  static final List<String> AREAS =
      List.of(
          "admission aws azure certificates etcd gcp hypershift ibm keys networks nodes noise openstack registries routers storage"
              .split(" "));

  private record Entry(Fault fault, RequiredText required) {}

  /** Read on first use, which a run over a healthy fleet never comes to. */
  private static final Supplier<List<Entry>> OURS =
      Suppliers.memoize(
          () ->
              entries(
                  Stream.concat(
                      Faults.PODS.all().stream()
                          .filter(fault -> fault.sources().contains(Observation.Source.LOG)),
                      AREAS.stream().flatMap(area -> Faults.read("causes/" + area).stream()))));

  private final List<Fault> team;
  private final List<Entry> ofTeam;

  public KnownFaults(List<Fault> team) {
    this.team = List.copyOf(team);
    this.ofTeam = entries(team.stream());
  }

  public List<Fault> team() {
    return team;
  }

  /** Every fault that a finding can name, by id. One of a team's takes the place of ours. */
  public List<Fault> reported() {
    Map<String, Fault> byId = new TreeMap<>();
    Stream.concat(
            entries().map(Entry::fault),
            Stream.of(Faults.values()).flatMap(file -> file.all().stream()))
        .filter(
            fault ->
                Collections.disjoint(
                    fault.traits(), Set.of(Fault.Trait.GENERAL, Fault.Trait.HARMLESS)))
        .forEach(fault -> byId.putIfAbsent(fault.id(), fault));
    return List.copyOf(byId.values());
  }

  /** A team's, or else noise, or else the most specific one. */
  public Optional<Match> in(Observation seen) {
    String line = Ascii.toLowerCase(seen.line());
    return entries()
        .filter(entry -> entry.required.isIn(line))
        .flatMap(entry -> entry.fault.match(seen).stream())
        .min(
            Comparator.comparing((Match match) -> !isTeams(match))
                .thenComparing(match -> !match.is(Fault.Trait.HARMLESS))
                .thenComparing(match -> match.is(Fault.Trait.SECONDARY))
                .thenComparing(match -> -match.length()));
  }

  /** The one that explains most, and of equals the first. */
  public Optional<Match> best(Stream<Match> matches) {
    return matches
        .filter(match -> !match.is(Fault.Trait.HARMLESS))
        .min(
            Comparator.comparing((Match match) -> !isTeams(match))
                .thenComparing(match -> match.is(Fault.Trait.SECONDARY))
                .thenComparing(match -> !match.is(Fault.Trait.DEFINITE)));
  }

  public Optional<Fault> named(String id) {
    return reported().stream().filter(fault -> fault.id().equals(id)).findFirst();
  }

  public boolean isTeams(Match match) {
    return team.contains(match.fault());
  }

  private Stream<Entry> entries() {
    return Stream.concat(
        ofTeam.stream(),
        OURS.get().stream()
            .filter(ours -> team.stream().noneMatch(own -> own.id().equals(ours.fault.id()))));
  }

  private static List<Entry> entries(Stream<Fault> faults) {
    return faults.map(fault -> new Entry(fault, RequiredText.of(fault.pattern()))).toList();
  }
}
