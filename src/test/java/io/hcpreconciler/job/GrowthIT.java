package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The database stops growing. {@code -Druns=1000} is the long form, and prints its figures. */
class GrowthIT {
  private static final int RUNS = Integer.getInteger("runs", 10);
  private static final int KEPT = RUNS > 100 ? 100 : 2;

  @Test
  void afterTheRetentionLimitNoTableGrows() throws IOException, SQLException {
    InProcess command = new InProcess();
    String[] plan = {
      "plan",
      "--from",
      Cli.PROJECT + "/examples/fleet",
      "--state",
      command.state().toString(),
      "--keep-runs",
      String.valueOf(KEPT)
    };
    Set<Long> rows = new HashSet<>();
    for (int run = 1; run <= RUNS; run++) {
      command.run(plan).expectExit(0);
      if (run % (RUNS / 5) == 0 && run > KEPT) {
        rows.add(rows(command.state()));
        if (RUNS > 100) {
          System.out.printf(
              "after %d runs: %d kB, a run takes %d ms%n",
              run, Files.size(command.state().resolve("state.mv.db")) / 1000, quickestOfFive(plan));
        }
      }
    }
    assertThat(rows).singleElement().matches(count -> count > 0);
    assertThat(Files.size(command.state().resolve("state.mv.db"))).isLessThan(3_000_000);
  }

  private static long quickestOfFive(String[] plan) {
    return IntStream.range(0, 5)
        .mapToLong(
            i -> {
              long start = System.nanoTime();
              Cli.fresh().run(plan).expectExit(0);
              return (System.nanoTime() - start) / 1_000_000;
            })
        .min()
        .orElseThrow();
  }

  private static long rows(Path state) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:h2:file:" + state.resolve("state") + ";ACCESS_MODE_DATA=r");
        Statement statement = connection.createStatement();
        ResultSet sum =
            statement.executeQuery(
                "SELECT SUM(row_count_estimate) FROM information_schema.tables WHERE table_schema = 'PUBLIC'")) {
      sum.next();
      return sum.getLong(1);
    }
  }
}
