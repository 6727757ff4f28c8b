package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Fingerprint;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.EtcdRevision;
import io.hcpreconciler.snapshot.HubIdentity;
import io.hcpreconciler.snapshot.HubMemory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownHubsTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  private final Database database = Database.temporary();

  @AfterEach
  void close() {
    database.close();
  }

  /**
   * Runs are separated by commas, and the hubs of one by a plus. A hub is its address, the UIDs of
   * kube-system, its Infrastructure and a cluster, and its revision, then and when read again.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a second hostname               | a:k:i:c:10, b:k:i:c:20, a:k:i:c:30        | a, a, a
          every cluster was replaced      | a:k::c:10, a:k::d:20, b:k::e:30           | a, a, a
          a login for one namespace       | a:k:i:c:10, b:::c:20, a:::d:30            | a, a, a
          the right to read comes later   | a::i:c:10, a:k:i:c:20, b:k:::30           | a, a, a
          no UID in common                | a:::c:10, b:::d:20                        | a, b
          one address for two hubs        | a:k:i:c:10, a:l:j:d:20, a:k:i:c:30        | a, a#, a
          the same with the old role      | a::i:c:10, a::j:d:20, a::j:d:30, a::i:c:40 | a, a#, a#, a
          the same for one namespace      | a:k:i:c:10, a:l:j:d:20, a:::d:30, a:::c:40 | a, a#, a#, a
          an address moves to another hub | a:k:i:c:10, b:l:j:d:10, a:l:j:d:20        | a, b, b
          restored in place               | a:k:i:c:50, b:k:i:c:60, a:k:i:c:9, b:k:i:c:70 | a, a, a, a
          a copy that is behind           | a:k:i:c:50, b:k:i:c:20, b:k:i:c:90        | a, b, b
          a copy with a bumped revision   | a:k:i:c:50, b:k:i:c:1000000020            | a, b
          a copy that is found out later  | a:k:i:c:50, b:k:i:c:90, a:k:i:c:60, b:k:i:c:99 | a, a, a, b
          a copy that falls behind        | a:k:i:c:50, b:k:i:c:60, a:k:i:c:90, b:k:i:c:70 | a, a, a, b
          a copy beside its original      | a:k:i:c:50, b:k:i:c:60, b:k:i:c:70+a:k:i:c:65 | a, a, b+a
          a run that overlaps             | a:k:i:c:50, b:k:i:c:40:51, a:k:i:c:60, b:k:i:c:55:61 | a, a, a, a
          """)
  void aHubKeepsTheFirstAddressThatWasItsAlone(String what, String runs, String expected) {
    List<String> keys = new ArrayList<>();
    for (String run : runs.split(", ", -1)) {
      keys.add(keys(run));
    }

    assertThat(String.join(", ", keys)).as(what).isEqualTo(expected);
  }

  @Test
  void aStateFromAnEarlierReleaseKeepsItsKeyWhicheverAddressComesFirst() {
    earlierRun("a", "etcd");

    assertThat(keys("b:k:i:c:10")).isEqualTo("a");
    assertThat(keys("a:k:i:c:20")).isEqualTo("a");
    assertThat(open()).containsExactly("https://a etcd");
  }

  @Test
  void aSecondAddressKeepsWhatIsOpenUnderItUntilTheFirstHasThatToo() {
    earlierRun("a", "etcd");
    earlierRun("b", "etcd", "router");

    assertThat(keys("a:k:i:c:10")).isEqualTo("a");
    assertThat(keys("b:k:i:c:20")).isEqualTo("b");
    assertThat(open()).hasSize(3);

    earlierRun("a", "etcd", "router");

    assertThat(keys("b:k:i:c:30")).isEqualTo("a");
    assertThat(open()).containsExactlyInAnyOrder("https://a etcd", "https://a router");
    assertThat(KnownHubs.in(database).keysLike("https://a")).containsOnly("https://a", "https://b");
  }

  @Test
  void anAddressThatIsDownHasAKeyOnlyIfOneHubWasSeenThere() {
    Stream.of("a:k:i:c:10", "b:k:i:c:20", "a:l:j:d:30").forEach(this::keys);

    assertThat(KnownHubs.in(database).lastSeenAt("https://b")).contains("https://a");
    assertThat(KnownHubs.in(database).lastSeenAt("https://a")).isEmpty();
  }

  private String keys(String run) {
    return KnownHubs.in(database)
        .recognize(Stream.of(run.split("\\+", -1)).map(KnownHubsTest::contact).toList())
        .stream()
        .map(key -> key.management().replaceAll("https://|(?<=#).*", ""))
        .collect(Collectors.joining("+"));
  }

  private static HubMemory.Contact contact(String text) {
    String[] parts = text.split(":", -1);
    return new HubMemory.Contact(
        "hub",
        "https://" + parts[0],
        new HubIdentity(parts[1], parts[2], parts[3].isEmpty() ? List.of() : List.of(parts[3])),
        new EtcdRevision(Long.parseLong(parts[4]), NOW),
        () -> new EtcdRevision(Long.parseLong(parts[parts.length - 1]), NOW));
  }

  private List<String> open() {
    return new OpenFindings(database)
        .all().stream()
            .map(each -> each.finding().management() + " " + each.finding().message())
            .toList();
  }

  /** It stores results and findings under its address, and nothing of the hub. */
  private void earlierRun(String address, String... broken) {
    ClusterId id = ClusterId.hosted("clusters", "shop", "https://" + address);
    ClusterReport cluster =
        new ClusterReport(
            id.name(),
            id.type(),
            id.management(),
            null,
            null,
            "c",
            null,
            null,
            Map.of(),
            NOW,
            ClusterReport.Status.FINDINGS,
            Health.DOWN,
            List.of(),
            Stream.of(broken).map(name -> finding(id, name)).toList(),
            null);
    Runs runs = new Runs(database);
    StoredRun run = runs.begin("plan", address, null, NOW, Duration.ZERO);
    new Results(database, run.id()).save(cluster);
    Report report =
        Report.of(
            new Report.Run(run.id(), false, "plan", "0.2.0", NOW, NOW, null),
            List.of(cluster),
            List.of(),
            List.of(),
            0);
    Sighted.update(new OpenFindings(database), report, Set.of("unseen"), true);
    runs.finish(report);
  }

  private static Finding finding(ClusterId cluster, String name) {
    ObjectRef object = Kind.DEPLOYMENT.ref(Api.MANAGEMENT, "clusters-shop", name);
    String rule = "recovery/pod-stuck";
    return new Finding(
        Fingerprint.of(cluster, rule, object, ""),
        rule,
        Severity.ERROR,
        object,
        null,
        name,
        List.of(),
        List.of(),
        null,
        null,
        null,
        null);
  }
}
