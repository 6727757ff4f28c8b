package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.support.Ansi;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import org.springframework.util.FileSystemUtils;

/**
 * Goes through the motions of a run, so that {@code -XX:ArchiveClassesAtExit} can record the
 * classes that a real one loads. It talks only to a socket of its own.
 */
public final class Rehearsal {
  private static final String MANIFEST =
      """
      apiVersion: hypershift.openshift.io/v1beta1
      kind: HostedCluster
      metadata: {namespace: clusters, name: rehearsal}
      spec:
        platform: {type: None}
        services:
        - {service: Ignition, servicePublishingStrategy: {type: LoadBalancer}}
      """;

  private static final String KUBECONFIG =
      """
      current-context: a
      contexts: [{name: a, context: {cluster: a, user: a}}]
      clusters: [{name: a, cluster: {server: "%s://127.0.0.1:%d", insecure-skip-tls-verify: true}}]
      users: [{name: a, user: {token: a}}]
      """;

  private static final String EMPTY_LIST =
      "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 12\r\n\r\n{\"items\":[]}";

  /** What only a finished handshake would load. */
  private static final List<String> JDK_PACKAGES =
      List.of(
          "sun/security/ssl",
          "sun/security/x509",
          "sun/security/rsa",
          "sun/security/validator",
          "sun/security/provider/certpath");

  private Rehearsal() {}

  /** The arguments are folders of manifests to plan as well. */
  public static void main(String[] folders) throws IOException, ClassNotFoundException {
    LogManager.getLogManager().reset();
    Path scratch = Files.createTempDirectory("hcp-reconciler");
    try (ServerSocket server =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      String out = "--out=" + scratch.resolve("out");
      String state = "--state=" + scratch.resolve("state");
      run("--help");
      run(
          "plan",
          "--from=" + Files.writeString(scratch.resolve("a.yaml"), MANIFEST),
          out,
          state,
          "-o",
          "json");
      for (String folder : folders) {
        run("plan", "--from=" + folder, out);
      }
      answerCallers(server);
      for (String scheme : List.of("https", "http")) {
        String kubeconfig = KUBECONFIG.formatted(scheme, server.getLocalPort());
        run(
            "plan",
            "--kubeconfig=" + Files.writeString(scratch.resolve("kubeconfig"), kubeconfig),
            out,
            state);
      }
      loadJdkPackages();
    } finally {
      FileSystemUtils.deleteRecursively(scratch);
    }
    System.exit(0);
  }

  private static void run(String... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Ansi.NONE, false);
    Main.run(
        List.of(arguments), new Invocation(terminal, Map.of(), Clock.systemUTC(), ConfigFile.NONE));
  }

  private static void answerCallers(ServerSocket server) {
    new Thread(
            () -> {
              while (!server.isClosed()) {
                try (Socket caller = server.accept()) {
                  caller.getOutputStream().write(EMPTY_LIST.getBytes(UTF_8));
                  caller.getInputStream().transferTo(OutputStream.nullOutputStream());
                } catch (IOException e) {
                  // The rehearsal is over.
                }
              }
            })
        .start();
  }

  private static void loadJdkPackages() throws IOException, ClassNotFoundException {
    FileSystem jdk = FileSystems.getFileSystem(URI.create("jrt:/"));
    for (String name : JDK_PACKAGES) {
      try (var classes =
          Files.newDirectoryStream(jdk.getPath("/modules/java.base", name), "*.class")) {
        for (Path file : classes) {
          Class.forName(
              name.replace('/', '.') + "." + file.getFileName().toString().replace(".class", ""),
              false,
              null);
        }
      }
    }
  }
}
