package io.hcpreconciler.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A running program. Its output goes to files, so it never blocks on a pipe. */
public final class Child implements AutoCloseable {
  private final Path folder = Scratch.folder("process");
  private final String command;
  private final Process process;

  private Child(ProcessBuilder builder, String stdin) {
    command = String.join(" ", builder.command());
    process =
        Scratch.launch(
            builder
                .redirectInput(Io.write(folder.resolve("stdin"), stdin).toFile())
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile()));
  }

  public static Child start(ProcessBuilder builder, String stdin) {
    return new Child(builder, stdin);
  }

  public static Child start(List<String> command) {
    return start(new ProcessBuilder(command), "");
  }

  public static Result run(List<String> command) {
    return start(command).await();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** What it has printed so far. */
  public String stdout() {
    return Io.read(folder.resolve("stdout"));
  }

  public String stderr() {
    return Io.read(folder.resolve("stderr"));
  }

  public Result await() {
    return await(Wait.LIMIT);
  }

  public Result await(Duration limit) {
    if (!Io.unchecked(() -> process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS))) {
      throw new AssertionError(command + " did not end within " + limit + ": " + kill());
    }
    return new Result(process.exitValue(), stdout(), stderr());
  }

  /** Sends SIGKILL, and waits for the end. */
  public Result kill() {
    process.destroyForcibly();
    return await();
  }

  /** Sends SIGTERM, and waits for the end. */
  public Result terminate() {
    process.destroy();
    return await();
  }

  /** Waits for a condition, and fails at once if the program ends without it. */
  public void awaitWhileAlive(String what, Callable<Boolean> condition) {
    Wait.until(
        what,
        () -> {
          boolean alive = isAlive();
          boolean met = condition.call();
          if (!met && !alive) {
            throw new AssertionError(command + " ended before " + what + ": " + await());
          }
          return met;
        });
  }

  @Override
  public void close() {
    kill();
  }
}
