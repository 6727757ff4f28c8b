package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The database stops growing. {@code -Druns=1000} is the long form, and prints its figures. */
class GrowthIT {
  private static final int RUNS = Integer.getInteger("runs", 10);
  private static final int KEPT = RUNS > 100 ? 100 : 2;
  private static final String FILE = "state.mv.db";

  @Test
  void afterTheRetentionLimitNoTableGrows() throws IOException, SQLException {
    InProcess command = new InProcess();
    Set<Long> rows = new HashSet<>();
    Map<Integer, Path> copies = new TreeMap<>();
    for (int run = 1; run <= RUNS; run++) {
      command.run(plan(command.state())).expectExit(0);
      if (run % (RUNS / 5) == 0 && run > KEPT) {
        rows.add(rows(command.state()));
        copies.put(
            run, Files.copy(command.state().resolve(FILE), Scratch.folder("state").resolve(FILE)));
      }
    }

    assertThat(rows).singleElement().matches(count -> count > 0);
    assertThat(Files.size(command.state().resolve(FILE))).isLessThan(3_000_000);
    if (RUNS > 100) {
      printFigures(copies);
    }
  }

  /** Times the copies in turn, so that a change in the machine hits all alike. */
  private static void printFigures(Map<Integer, Path> copies) {
    Map<Integer, Long> sizes = new TreeMap<>();
    Map<Integer, Long> quickest = new TreeMap<>();
    for (int round = 0; round < 5; round++) {
      copies.forEach(
          (run, file) -> {
            sizes.putIfAbsent(run, file.toFile().length() / 1000);
            long start = System.nanoTime();
            Cli.fresh().run(plan(file.getParent())).expectExit(0);
            quickest.merge(run, (System.nanoTime() - start) / 1_000_000, Math::min);
          });
    }
    System.out.println("kB by runs: " + sizes + "\nms by runs: " + quickest);
  }

  private static String[] plan(Path state) {
    return new String[] {
      "plan",
      "--from",
      Cli.PROJECT + "/examples/fleet",
      "--state",
      state.toString(),
      "--keep-runs",
      String.valueOf(KEPT)
    };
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
