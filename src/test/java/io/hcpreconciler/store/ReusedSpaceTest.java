package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * After 45 seconds H2 writes into the middle of its file, where a restart does not look by itself.
 */
class ReusedSpaceTest {
  @Test
  void aKillLosesNoCommitOfALongRun(@TempDir Path folder) throws IOException {
    Path state = folder.resolve("state");
    Random random = new Random(1);
    try (Database database = Database.open(state.toString())) {
      database
          .jdbc()
          .sql("CREATE TABLE notes (id INT PRIMARY KEY, turn INT, text VARCHAR)")
          .update();
      database.jdbc().sql("SET RETENTION_TIME 0").update();
      for (int turn = 0; turn < 60; turn++) {
        database
            .jdbc()
            .sql("MERGE INTO notes VALUES (?, ?, ?)")
            .params(random.nextInt(20), turn, "x".repeat(random.nextInt(6_000)))
            .update();
        database.sync();
        if (turn % 4 == 3) {
          assertThat(lastTurnAfterAKill(state, folder.resolve("killed-" + turn))).isEqualTo(turn);
        }
      }
    }
  }

  private static int lastTurnAfterAKill(Path state, Path copy) throws IOException {
    Files.createDirectory(copy);
    for (String name : List.of("state.mv.db", "lock")) {
      Files.copy(state.resolve(name), copy.resolve(name));
    }
    try (Database restarted = Database.open(copy.toString())) {
      return restarted.jdbc().sql("SELECT MAX(turn) FROM notes").query(Integer.class).single();
    }
  }
}
