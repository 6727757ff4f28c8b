package io.hcpreconciler.harness;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Runs {@code bin/hcp-reconciler} as a user would, but with a home, a working directory and an
 * environment of its own. Runs from one instance, or from its copies, share their state.
 */
public final class Cli {
  /** The project's root, where Maven runs the tests. */
  public static final Path PROJECT = Path.of("").toAbsolutePath();

  /** With this file, a JVM asks no name server. The tests' own JVMs get it from the POM. */
  private static final Path HOSTS = PROJECT.resolve("src/test/resources/harness/hosts");

  private static final String HOSTS_VARIABLE = "TEST_HOSTS_FILE";

  private final Path workingDirectory;
  private final Map<String, String> environment;
  private final String stdin;

  private Cli(Path workingDirectory, Map<String, String> environment, String stdin) {
    this.workingDirectory = workingDirectory;
    this.environment = Map.copyOf(environment);
    this.stdin = stdin;
  }

  /** Works in a new, empty folder. */
  public static Cli fresh() {
    return in(Scratch.folder("work"));
  }

  public static Cli in(Path workingDirectory) {
    Path home = Scratch.folder("home");
    return new Cli(
        workingDirectory,
        Map.of(
            "PATH", System.getenv("PATH"),
            "JAVA_HOME", System.getProperty("java.home"),
            "LANG", "C.UTF-8",
            "HOME", home.toString(),
            "XDG_STATE_HOME", home.resolve("state").toString(),
            "KUBECONFIG", home.resolve("kubeconfig").toString()),
        "");
  }

  public Cli env(String name, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(name, value);
    return new Cli(workingDirectory, changed, stdin);
  }

  public Cli withoutEnv(String name) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.remove(name);
    return new Cli(workingDirectory, changed, stdin);
  }

  public Cli kubeconfig(Path file) {
    return env("KUBECONFIG", file.toString());
  }

  /** Signs in to a plane as {@link ControlPlane#PRODUCT_USER}. */
  public Cli against(ControlPlane plane) {
    return kubeconfig(plane.kubeconfig());
  }

  /** Makes a name resolve to an address. No other name does, but for {@code localhost}. */
  public Cli resolving(String name, String address) {
    Path file = Scratch.folder("hosts").resolve("hosts");
    return env(
        HOSTS_VARIABLE, Io.write(file, Io.read(HOSTS) + address + " " + name + "\n").toString());
  }

  public Cli stdin(String text) {
    return new Cli(workingDirectory, environment, text);
  }

  public Path workingDirectory() {
    return workingDirectory;
  }

  public Path home() {
    return Path.of(environment.get("HOME"));
  }

  /** Where the database is, unless {@code --state} says otherwise. */
  public Path state() {
    return Path.of(environment.get("XDG_STATE_HOME"), "hcp-reconciler");
  }

  /** The {@code report.json} in the default {@code --out} folder. */
  public JsonNode report() {
    return Manifests.JSON.readTree(Io.read(workingDirectory.resolve("hcp-report/report.json")));
  }

  public Result run(String... arguments) {
    return start(arguments).await();
  }

  /** The launcher execs the JVM, so a signal to this child reaches the job itself. */
  public Child start(String... arguments) {
    return startProgram(PROJECT.resolve("bin/hcp-reconciler"), arguments);
  }

  /** Starts another program, such as a runner that calls ours, in the same isolation. */
  public Child startProgram(Path program, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(program.toString()).directory(workingDirectory.toFile());
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    // The JVM takes its home from the password file, which would expose the real ~/.kube.
    String options =
        "-Djdk.net.hosts.file="
            + environment.getOrDefault(HOSTS_VARIABLE, HOSTS.toString())
            + (environment.containsKey("HOME") ? " -Duser.home=" + home() : "");
    builder.environment().merge("JAVA_OPTS", options, (given, own) -> own + " " + given);
    return Child.start(builder, stdin);
  }
}
