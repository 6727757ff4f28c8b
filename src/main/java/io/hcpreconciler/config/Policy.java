package io.hcpreconciler.config;

import com.google.common.collect.Maps;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterRef;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a team has decided about the rules.
 *
 * @param severities by rule id or family
 * @param mentions each rule id or family that the file names, and its place there
 * @param clock judges expiry. A snapshot's own "now" would keep an old manifest waived for ever.
 */
public record Policy(
    Thresholds thresholds,
    Map<String, Severity> severities,
    List<Waiver> waivers,
    AnnotationWaivers annotationWaivers,
    List<Check> checks,
    KnownFaults faults,
    Map<String, ConfigPlace> mentions,
    Clock clock) {
  public static final Policy DEFAULT = new Policy(Thresholds.DEFAULT, Map.of(), List.of());

  public Policy(Thresholds thresholds, Map<String, Severity> severities, List<Waiver> waivers) {
    this(
        thresholds,
        severities,
        waivers,
        AnnotationWaivers.DEFAULT,
        List.of(),
        KnownFaults.BUILT_IN,
        Map.of(),
        Clock.systemUTC());
  }

  public Policy with(KnownFaults known) {
    return new Policy(
        thresholds, severities, waivers, annotationWaivers, checks, known, mentions, clock);
  }

  /** With only those of its severities that make an error. */
  public Policy loweringNothing() {
    Map<String, Severity> raised =
        Map.copyOf(Maps.filterValues(severities, Severity.ERROR::equals));
    return new Policy(
        thresholds, raised, waivers, annotationWaivers, checks, faults, mentions, clock);
  }

  public Severity severity(String rule, Severity proposed) {
    return severities.getOrDefault(
        rule, severities.getOrDefault(rule.substring(0, rule.indexOf('/')), proposed));
  }

  /** The reason why a finding about {@code subject} is waived, if it is. */
  public Optional<String> waiver(
      Cluster cluster, Resource subject, String rule, String fingerprint) {
    return covering(cluster, subject, rule, fingerprint)
        .filter(this::holds)
        .map(Waiver::reason)
        .findFirst();
  }

  /** Evidence for a finding that a waiver would cover, had it not expired. */
  public Optional<String> expiredWaiver(
      Cluster cluster, Resource subject, String rule, String fingerprint) {
    return covering(cluster, subject, rule, fingerprint)
        .filter(waiver -> !holds(waiver))
        .map(waiver -> "Its waiver " + waiver.describeExpiry())
        .findFirst();
  }

  /** A notice for each of the file's waivers that has expired. */
  public List<String> expiredWaivers() {
    return waivers.stream()
        .filter(waiver -> !holds(waiver))
        .map(waiver -> waiver.notice("this waiver " + waiver.describeExpiry()))
        .toList();
  }

  /** A notice for each of the others that names a cluster outside this fleet. */
  public List<String> waiversOutside(List<Cluster> fleet) {
    return waivers.stream()
        .filter(
            waiver ->
                holds(waiver)
                    && waiver.cluster() != null
                    && isMissing(ClusterRef.parse(waiver.cluster()), fleet))
        .map(
            waiver ->
                waiver.notice(
                    "this run found no cluster '%s'; if it is gone, remove the waiver"
                        .formatted(waiver.cluster())))
        .toList();
  }

  /** One file may serve all hubs, and a run knows nothing of the others' clusters. */
  private static boolean isMissing(ClusterRef cluster, List<Cluster> fleet) {
    return fleet.stream().noneMatch(cluster::fits)
        && (cluster.hub() == null || fleet.stream().anyMatch(each -> cluster.mayBeOn(each.hub())));
  }

  private boolean holds(Waiver waiver) {
    return waiver.holdsAt(clock.instant());
  }

  private Stream<Waiver> covering(
      Cluster cluster, Resource subject, String rule, String fingerprint) {
    Stream<Waiver> annotated =
        Stream.concat(
                Stream.of(subject), cluster.hostedCluster().map(HostedCluster::resource).stream())
            .filter(each -> annotationWaivers.countOn(each, cluster))
            .flatMap(Waiver::annotatedOn);
    return Stream.concat(waivers.stream(), annotated)
        .filter(waiver -> waiver.covers(cluster, subject, rule, fingerprint));
  }
}
