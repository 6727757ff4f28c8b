package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run, as {@code report.json} holds it.
 *
 * @param rules the rules that were run
 * @param unread the files that could not be used
 * @param notBack null unless the run waited
 * @param sinceLastRun null unless the state holds an earlier run
 * @param simulation null unless the run simulated a change
 * @param index always made anew from the incidents and the clusters
 */
public record Report(
    String apiVersion,
    Run run,
    Summary summary,
    List<Incident> incidents,
    List<ClusterReport> clusters,
    List<Unread> unread,
    @Nullable List<NotBack> notBack,
    @Nullable SinceLastRun sinceLastRun,
    @Nullable Simulation simulation,
    List<RuleInfo> rules,
    @JsonIgnore ReportIndex index) {
  public static final String API_VERSION = "hcp-reconciler/v1";

  // The first release wrote none.
  public Report {
    incidents = incidents == null ? List.of() : incidents;
    index = ReportIndex.of(incidents, clusters);
  }

  private Report(
      String apiVersion,
      Run run,
      Summary summary,
      List<Incident> incidents,
      List<ClusterReport> clusters,
      List<Unread> unread,
      @Nullable List<NotBack> notBack,
      @Nullable SinceLastRun sinceLastRun,
      @Nullable Simulation simulation,
      List<RuleInfo> rules) {
    this(
        apiVersion,
        run,
        summary,
        incidents,
        clusters,
        unread,
        notBack,
        sinceLastRun,
        simulation,
        rules,
        ReportIndex.EMPTY);
  }

  /**
   * Which run this is.
   *
   * @param command "plan", "apply" or "simulate"
   * @param version the version of hcp-reconciler
   * @param shard "I/N" if it checked only a part of the fleet
   * @param hubs those that it was logged in to, read or not
   */
  public record Run(
      long id,
      boolean resumed,
      String command,
      String version,
      Instant startedAt,
      Instant finishedAt,
      @Nullable String shard,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ReportedHub> hubs) {
    public Run {
      hubs = hubs == null ? List.of() : hubs;
    }

    public Run(
        long id,
        boolean resumed,
        String command,
        String version,
        Instant startedAt,
        Instant finishedAt,
        @Nullable String shard) {
      this(id, resumed, command, version, startedAt, finishedAt, shard, List.of());
    }
  }

  /**
   * The totals.
   *
   * @param incomplete clusters and files that could not be read
   * @param changes writes that {@code apply} made
   */
  public record Summary(int clusters, int errors, int warnings, int incomplete, int changes) {}

  public static Report of(
      Run run,
      List<ClusterReport> clusters,
      List<Unread> unread,
      List<RuleInfo> rules,
      int changes) {
    long incomplete =
        clusters.stream().filter(c -> c.status() == ClusterReport.Status.INCOMPLETE).count()
            + unread.stream().map(Unread::file).distinct().count();
    Summary summary =
        new Summary(
            clusters.size(),
            clusters.stream().mapToInt(c -> c.count(Severity.ERROR)).sum(),
            clusters.stream().mapToInt(c -> c.count(Severity.WARNING)).sum(),
            (int) incomplete,
            changes);
    List<ClusterReport> sorted =
        clusters.stream().sorted(Comparator.comparing(ClusterReport::clusterId)).toList();
    return new Report(
        API_VERSION,
        run,
        summary,
        Incident.among(sorted),
        sorted,
        List.copyOf(unread),
        null,
        null,
        null,
        List.copyOf(rules));
  }

  public Report withNotBack(@Nullable List<NotBack> waitedFor) {
    return new Report(
        apiVersion,
        run,
        summary,
        incidents,
        clusters,
        unread,
        waitedFor,
        sinceLastRun,
        simulation,
        rules);
  }

  public Report with(Simulation simulated) {
    return new Report(
        apiVersion,
        run,
        summary,
        incidents,
        clusters,
        unread,
        notBack,
        sinceLastRun,
        simulated,
        rules);
  }

  public Report withSinceLastRun(@Nullable SinceLastRun news) {
    return new Report(
        apiVersion, run, summary, incidents, clusters, unread, notBack, news, simulation, rules);
  }

  /** With these in place of its clusters, and the incidents among them. The totals stay. */
  public Report withClusters(List<ClusterReport> changed) {
    return new Report(
        apiVersion,
        run,
        summary,
        Incident.among(changed),
        changed,
        unread,
        notBack,
        sinceLastRun,
        simulation,
        rules);
  }

  /** In order, read or not. */
  public List<String> hubNames() {
    return Stream.of(
            run.hubs().stream().map(ReportedHub::name),
            clusters.stream().flatMap(each -> Stream.ofNullable(each.hub())),
            unread.stream().flatMap(each -> Stream.ofNullable(each.hub())))
        .flatMap(names -> names)
        .distinct()
        .sorted()
        .toList();
  }

  /** The hubs that could not be listed, or were lost on the way. */
  public List<Unread> unreadHubs() {
    return unread.stream().filter(each -> each.hub() != null).toList();
  }

  /** Those that a wait has timed out on. */
  public List<NotBack> awaitedInVain() {
    return notBack == null ? List.of() : notBack;
  }

  /** The incident of which this finding is a part. A symptom is part of none. */
  public Optional<Incident> incidentOf(Finding finding) {
    return finding.shared() == null
        ? Optional.empty()
        : Optional.ofNullable(index.incidentOfFinding().get(finding.fingerprint()));
  }

  /** Worst first. */
  public List<ClusterReport> membersOf(Incident incident) {
    return index.members().get(incident.id()).stream()
        .sorted(Comparator.comparing(ClusterReport::health))
        .toList();
  }

  /** The clusters that have this one's id, itself among them. */
  public List<ClusterReport> namesakesOf(ClusterReport cluster) {
    return index.clustersNamed().get(cluster.id());
  }

  public int count(Health health) {
    return (int) clusters.stream().filter(cluster -> cluster.health() == health).count();
  }

  /** The worst of any cluster. What could not be read may hold a cluster of any health. */
  public Health worstHealth() {
    return Stream.concat(
            clusters.stream().map(ClusterReport::health),
            unread.stream().map(any -> Health.UNKNOWN))
        .min(Comparator.naturalOrder())
        .orElse(Health.UNKNOWN);
  }

  /** The clusters in the order that people want them. */
  public List<ClusterReport> worstFirst() {
    return clusters.stream()
        .sorted(
            Comparator.comparing(
                    (ClusterReport c) -> c.health().isBroken() ? c.health() : Health.UNKNOWN)
                .thenComparingInt(c -> -c.count(Severity.ERROR))
                .thenComparing(c -> c.status() != ClusterReport.Status.INCOMPLETE)
                .thenComparingInt(c -> -c.count(Severity.WARNING))
                .thenComparing(c -> c.findings().isEmpty())
                .thenComparing(ClusterReport::health))
        .toList();
  }
}
