package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.support.Ansi;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.FileSystemUtils;

/**
 * Goes through the motions of a run, so that the JVM can record what a real one loads in an AOT
 * cache or a class-data archive. It talks only to a server of its own.
 */
public final class Rehearsal {
  /** Real guests speak HTTP/2, and the rehearsal's server does not. */
  private static final String HTTP_2 = "okhttp3.internal.http2.";

  private Rehearsal() {}

  /** The arguments are folders of manifests, to plan as files and as a live fleet. */
  public static void main(String[] folders) throws IOException, ClassNotFoundException {
    LogManager.getLogManager().reset();
    Path scratch = Files.createTempDirectory("hcp-reconciler");
    try {
      // No name in the manifests is looked up.
      System.setProperty("jdk.net.hosts.file", scratch.resolve("no-hosts").toString());
      run("--help");
      for (String folder : folders) {
        rehearse(Path.of(folder), scratch);
      }
      loadHttp2();
    } finally {
      FileSystemUtils.deleteRecursively(scratch);
    }
    System.exit(0);
  }

  /** Leaves the report of the last live run in {@code scratch/out}. */
  static void rehearse(Path manifests, Path scratch) throws IOException {
    String out = "--out=" + scratch.resolve("out");
    String state = "--state=" + scratch.resolve("state");
    Path config =
        Files.writeString(
            scratch.resolve("config.yaml"),
            "{apiVersion: hcp-reconciler/v1, settings: {fail-on: none}}");
    run("plan", "--from=" + manifests, out, "--format=html,junit,sarif,markdown,prometheus");
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                "io.hcpreconciler.cli.RehearsalServer",
                manifests.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader printed = server.inputReader(UTF_8)) {
      List<String> kubeconfig = printed.lines().takeWhile(line -> !line.isEmpty()).toList();
      String login = "--kubeconfig=" + Files.write(scratch.resolve("kubeconfig"), kubeconfig);
      // The first run makes the database, and the second finds one.
      run("plan", login, out, state, "--output=json");
      run("plan", login, out, state, "--config=" + config);
    } finally {
      server.destroy();
    }
  }

  private static void loadHttp2() throws IOException, ClassNotFoundException {
    String pattern = "classpath*:" + HTTP_2.replace('.', '/') + "*.class";
    for (Resource file : new PathMatchingResourcePatternResolver().getResources(pattern)) {
      Class.forName(HTTP_2 + String.valueOf(file.getFilename()).replace(".class", ""));
    }
  }

  private static void run(String... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Ansi.NONE, false);
    Main.run(
        List.of(arguments), new Invocation(terminal, Map.of(), Clock.systemUTC(), ConfigFile.NONE));
  }
}
