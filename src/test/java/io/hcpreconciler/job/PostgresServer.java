package io.hcpreconciler.job;

import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A real PostgreSQL on loopback. It does not run as root, so under root it runs as nobody. */
public final class PostgresServer implements AutoCloseable {
  static final String PASSWORD = "database-secret";

  private final int port = Scratch.freePort();
  private final Path folder = Files.createTempDirectory("hcp-postgres");
  private final Child server;

  public PostgresServer() throws IOException {
    Path bin = Conda.of("POSTGRES_BIN", "postgresql").program("initdb").getParent();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    String data = folder.resolve("data").toString();
    Child.run(
            command(
                bin.resolve("initdb"),
                "-D",
                data,
                "-U",
                "hcp",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync",
                "--pwfile",
                Files.writeString(folder.resolve("password"), PASSWORD).toString()))
        .expectExit(0);
    server =
        Child.start(
            command(
                bin.resolve("postgres"),
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                String.valueOf(port),
                "-k",
                "",
                "-F"));
    server.awaitWhileAlive("PostgreSQL", this::isUp);
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=hcp&password=" + PASSWORD;
  }

  /** Stops each of its processes, as a hung disk or a lost route would. */
  public void freeze() {
    signal("-STOP");
  }

  public void thaw() {
    signal("-CONT");
  }

  private void signal(String signal) {
    ProcessHandle postmaster = ProcessHandle.of(server.pid()).orElseThrow();
    Stream.concat(Stream.of(postmaster), postmaster.descendants())
        .forEach(each -> Child.run(List.of("sh", "-c", "kill " + signal + " " + each.pid())));
  }

  @Override
  public void close() throws IOException {
    // A fast shutdown, which waits for no client.
    Child.run(List.of("sh", "-c", "kill -INT " + server.pid()));
    server.await();
    FileSystemUtils.deleteRecursively(folder);
  }

  private boolean isUp() {
    try (Connection connection = DriverManager.getConnection(url())) {
      return connection.isValid(1);
    } catch (SQLException e) {
      return false;
    }
  }

  private static List<String> command(Path program, String... arguments) {
    List<String> command =
        new ArrayList<>(
            Scratch.IS_ROOT
                ? List.of(
                    "setpriv",
                    "--reuid=65534",
                    "--regid=65534",
                    "--clear-groups",
                    "--pdeathsig=KILL",
                    "env",
                    "-C",
                    "/",
                    "TZ=UTC0")
                : List.of());
    command.add(program.toString());
    command.addAll(List.of(arguments));
    return command;
  }
}
