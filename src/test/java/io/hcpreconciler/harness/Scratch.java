package io.hcpreconciler.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The folder and the processes that belong to this JVM, and end with it. */
public final class Scratch {
  public static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private static final Path ROOT = Io.unchecked(() -> Files.createTempDirectory("hcp-harness-"));
  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
  private static final Set<Integer> PORTS = ConcurrentHashMap.newKeySet();

  /** Has the kernel kill a child when its parent dies, even by SIGKILL. Linux only. */
  private static final List<String> TETHER =
      Conda.onPath("setpriv")
          .map(path -> List.of(path.toString(), "--pdeathsig", "KILL"))
          .orElse(List.of());

  /** To the kernel, a parent is a thread: this one lives as long as the JVM. */
  private static final ExecutorService PARENT =
      Executors.newSingleThreadExecutor(task -> daemon("harness-parent", task));

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Scratch::clear));
  }

  private Scratch() {}

  public static Path folder(String prefix) {
    return Io.unchecked(() -> Files.createTempDirectory(ROOT, prefix + "-"));
  }

  /** A loopback port that is free now, and that this JVM has not handed out before. */
  public static int freePort() {
    while (true) {
      try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        if (PORTS.add(probe.getLocalPort())) {
          return probe.getLocalPort();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static Process launch(ProcessBuilder builder) {
    builder.command(Stream.concat(TETHER.stream(), builder.command().stream()).toList());
    // Many Go programs share few cores. Each uses less CPU on one thread, and with more memory.
    builder.environment().putAll(Map.of("GOMAXPROCS", "1", "GOGC", "300"));
    Process process =
        CompletableFuture.supplyAsync(() -> Io.unchecked(builder::start), PARENT).join();
    RUNNING.removeIf(other -> !other.isAlive());
    RUNNING.add(process);
    return process;
  }

  static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files
          .sorted(Comparator.reverseOrder())
          .forEach(file -> Io.unchecked(() -> Files.deleteIfExists(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void clear() {
    RUNNING.forEach(Process::destroyForcibly);
    RUNNING.forEach(process -> Io.unchecked(() -> process.waitFor(5, TimeUnit.SECONDS)));
    delete(ROOT);
  }
}
