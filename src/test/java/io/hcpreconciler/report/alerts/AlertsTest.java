package io.hcpreconciler.report.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line is a run: its minute, what it finds as {@link AlertRuns} reads it, and who is told. */
class AlertsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        An outage pages once, however many symptoms it has, and its cure resolves it
        0 | a down etcd! api<etcd oauth<etcd              | +critical a/etcd
        2 | a down etcd! api<etcd oauth<etcd              |
        4 | a healthy; cured a/etcd; cured a/api          | -critical a/etcd
        6 | a healthy                                     |
        8 | a down etcd!                                  | +critical a/etcd
        """,
        """
        A run that is narrowed, blind or days late resolves nothing
        0    | a down etcd!  | +critical a/etcd
        2    | b healthy     |
        4    | a unknown?    |
        6    |               |
        9000 | b healthy     |
        """,
        """
        A cluster's other troubles keep their own severity when it goes down
        0 | a degraded oauth pin~        | +error a/oauth, +warning a/pin
        2 | a down etcd! oauth pin~      | +critical a/etcd
        """,
        """
        A trouble that becomes an outage pages at once, and calms only when that has lasted
        0  | a degraded api  | +error a/api
        2  | a down api!     | +critical a/api, >error a/api
        4  | a degraded api  |
        6  | a down api!     |
        20 | a degraded api  |
        21 | a degraded api  | +error a/api, >critical a/api
        """,
        """
        An outage does not calm while the cluster cannot be seen in full
        0  | a down api!      | +critical a/api
        30 | a degraded? api  |
        60 | a unknown api    |
        """,
        """
        Finding the cause pages nobody again, and the cause's cure alone does not resolve it
        0 | a down api!                   | +critical a/api
        2 | a down etcd! api<etcd         |
        4 | a down api!; cured a/etcd     |
        6 | a healthy; cured a/api        | -critical a/api
        """,
        """
        A trouble under a new name is the same alert
        0 | a down crash!                           | +critical a/crash
        2 | a down pull!; superseded a/crash a/pull |
        4 | a healthy; cured a/pull                 | -critical a/crash
        """,
        """
        A run that sees a symptom without its cause adds no alert
        0 | a down etcd! api<etcd  | +critical a/etcd
        2 | a down api!            |
        4 | a down? api!           |
        """,
        """
        Two roots that turn out to be one keep one alert, and the other is not called cured
        0 | a down etcd! api!      | +critical a/api, +critical a/etcd
        2 | a down etcd! api<etcd  | >critical a/etcd
        """,
        """
        An incident pages once for all its clusters, until the last is back
        0 | a down node!*; b down node!*; c degraded node*  | +critical incident
        2 | a down node!*                                   |
        4 | a healthy; cured a/node; cured c/node           |
        6 | b down node!*                                   |
        8 | b healthy; cured b/node                         | -critical incident
        """,
        """
        Shards that each see one cluster of an incident end with one alert
        0 | a down node!*  | +critical a/node
        0 | b down node!*  | +critical incident, >critical a/node
        2 | a down node!*  |
        2 | c down node!*  |
        """,
        """
        A hub pages once it has been unreadable for three minutes, and its clusters' alerts stay
        0 | a down etcd!  | +critical a/etcd
        2 | unreadable    | +warning hub
        4 | unreadable    |
        6 | unreadable    | +critical hub, >warning hub
        7 |               |
        8 | a down etcd!  | -critical hub
        """
      })
  void aReceiverIsTold(String story) {
    tell(new AlertRuns(), story);
  }

  @Test
  void eachTeamIsToldOfAnIncidentUntilItsOwnClustersAreBack() {
    tell(
        new AlertRuns("example.com/team"),
        """
        Two teams
        0 | a1 down node!*; a2 down node!*; b1 degraded node* | +critical incident a, +error incident b
        2 | a1 down node!*; b1 healthy; cured b1/node         | -error incident b
        """);
  }

  @Test
  void anEndIsSentAgainForHalfAnHourAndKeptUntilItIsDelivered() {
    AlertRuns runs = new AlertRuns();
    runs.run(0, "a down etcd!");
    runs.run(2, "cured a/etcd");
    runs.run(600, "");
    List<Alert> ended = runs.stored();
    Instant end = AlertRuns.START.plus(Duration.ofMinutes(2));

    assertThat(ended).singleElement().extracting(Alert::endedAt).isEqualTo(end);
    assertThat(Alerts.afterDelivery(ended, ended, end.plus(Duration.ofMinutes(29)))).hasSize(1);
    assertThat(Alerts.afterDelivery(ended, ended, end.plus(Duration.ofMinutes(31)))).isEmpty();
    assertThat(Alerts.afterDelivery(ended, List.of(), end.plus(Duration.ofHours(1)))).hasSize(1);
  }

  private static void tell(AlertRuns runs, String story) {
    story
        .lines()
        .skip(1)
        .map(line -> line.split("\\|", -1))
        .forEach(
            cells ->
                assertThat(runs.run(Integer.parseInt(cells[0].strip()), cells[1]))
                    .as("minute %s", cells[0])
                    .isEqualTo(cells[2].strip()));
  }
}
