package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;

/** A kubeconfig with one context. Point it elsewhere with {@link #at}, to go through a proxy. */
public record Kubeconfig(String context, URI server, Path ca, Map<String, String> credentials) {
  static Kubeconfig forAdministrator(String context, URI server, Pki pki, String user) {
    return new Kubeconfig(
        context,
        server,
        pki.ca(),
        Map.of(
            "client-certificate-data",
            encoded(pki.clientCertificate(user)),
            "client-key-data",
            encoded(pki.key())));
  }

  public Kubeconfig named(String other) {
    return new Kubeconfig(other, server, ca, credentials);
  }

  public Kubeconfig at(URI other) {
    return new Kubeconfig(context, other, ca, credentials);
  }

  public Kubeconfig withToken(String token) {
    return new Kubeconfig(context, server, ca, Map.of("token", token));
  }

  public String text() {
    return """
        apiVersion: v1
        kind: Config
        current-context: %1$s
        contexts:
        - name: %1$s
          context: {cluster: %1$s, user: %1$s}
        clusters:
        - name: %1$s
          cluster:
            server: %2$s
            certificate-authority-data: %3$s
        users:
        - name: %1$s
          user: %4$s
        """
        .formatted(context, server, encoded(ca), Manifests.JSON.writeValueAsString(credentials));
  }

  /** Writes it to a new file. */
  public Path file() {
    return Io.write(
        Scratch.folder("kubeconfig").resolve(context.replaceAll("[/:]", "_") + ".kubeconfig"),
        text());
  }

  private static String encoded(Path file) {
    return Base64.getEncoder().encodeToString(Io.read(file).getBytes(UTF_8));
  }
}
