package io.hcpreconciler.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;

/**
 * Programs that tests need: taken from the folder that a variable names, or else installed from
 * conda-forge on first use.
 *
 * @param variable the environment variable that overrides the install, such as {@code KUBE_BIN}
 * @param packages conda match specs, such as {@code postgresql=17}
 */
public record Conda(String variable, List<String> packages) {
  public static final Conda KUBERNETES =
      of("KUBE_BIN", "kubernetes-server=1.34", "kubernetes-client=1.34", "etcd");

  public static Conda of(String variable, String... packages) {
    return new Conda(variable, List.of(packages));
  }

  /** The program's path. With no way to get it, skips the test; when CI=true, fails it. */
  public Path program(String name) {
    Path bin = variable(variable).map(Path::of).orElseGet(this::installed).toAbsolutePath();
    Path program = bin.resolve(name);
    if (!Files.isExecutable(program)) {
      throw new IllegalStateException(
          bin + " has no " + name + ": set " + variable + " to a folder that holds " + packages);
    }
    return program;
  }

  /** A program that the system's packages provide. */
  static Path required(String name) {
    return onPath(name).orElseGet(() -> unavailable("This test needs " + name + " on the PATH."));
  }

  static Optional<Path> onPath(String name) {
    return variable("PATH").stream()
        .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private Path installed() {
    // PostgreSQL will not run as root, and no other user can enter root's home.
    boolean forOtherUsers = Scratch.IS_ROOT && variable.equals("POSTGRES_BIN");
    Path cache =
        forOtherUsers
            ? Path.of("/var/cache")
            : variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    String name = String.join("_", packages).replaceAll("[^\\w.-]", "-");
    Path prefix = cache.resolve("hcp-reconciler").resolve(name);
    if (!Files.exists(marker(prefix))) {
      install(onPath("micromamba").orElseGet(() -> unavailable()), prefix, packages);
    }
    return prefix.resolve("bin");
  }

  /** An environment cannot be renamed into place, so a marker tells a whole one from a torn one. */
  private static Path marker(Path prefix) {
    return prefix.resolve(".complete");
  }

  /** Synchronized against other threads, and locked against other JVMs. */
  private static synchronized void install(Path micromamba, Path prefix, List<String> packages) {
    Io.unchecked(() -> Files.createDirectories(prefix.getParent()));
    try (FileChannel lock =
        FileChannel.open(
            Path.of(prefix + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      if (Files.exists(marker(prefix))) {
        return;
      }
      if (Files.exists(prefix)) {
        Scratch.delete(prefix);
      }
      System.err.println("Installing " + packages + " from conda-forge into " + prefix);
      List<String> command =
          new ArrayList<>(List.of(micromamba.toString(), "create", "-y", "-q", "--no-pyc"));
      command.addAll(List.of("-p", prefix.toString(), "--override-channels", "-c", "conda-forge"));
      command.addAll(packages);
      Child.start(command).await(Duration.ofMinutes(15)).expectExit(0);
      Io.write(marker(prefix), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path unavailable() {
    return unavailable(
        "This test needs " + packages + ". Install micromamba, or set " + variable + ".");
  }

  /** Skips the test; when CI=true, fails it. */
  private static Path unavailable(String advice) {
    if (variable("CI").filter("true"::equalsIgnoreCase).isPresent()) {
      throw new AssertionError(advice + " No test may be skipped when CI=true.");
    }
    String rule = "!".repeat(100);
    System.err.println(rule + "\nSKIPPED. " + advice + "\n" + rule);
    return Assumptions.abort(advice);
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}
