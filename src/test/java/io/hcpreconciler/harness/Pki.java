package io.hcpreconciler.harness;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A throwaway certificate authority. All its leaves share one key, as making keys is slow. */
public final class Pki {
  private static final String PASSWORD = "harness";

  private final Path folder = Scratch.folder("pki");
  private final AtomicInteger serial = new AtomicInteger(1);
  private final Map<String, Path> clients = new ConcurrentHashMap<>();

  /** A new authority, which no plane trusts. Theirs is {@link ControlPlane#pki()}. */
  public Pki() {
    openssl("genrsa", "-traditional", "-out", key().toString(), "2048");
    openssl(
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        "ca.key",
        "-out",
        "ca.crt",
        "-subj",
        "/CN=harness-ca");
  }

  /** The authority's certificate, as PEM. */
  public Path ca() {
    return folder.resolve("ca.crt");
  }

  /** The key of every certificate issued here: PKCS#1 PEM, the form that HyperShift writes. */
  public Path key() {
    return folder.resolve("leaf.key");
  }

  /** A client certificate for a cluster administrator of this name. */
  public Path clientCertificate(String user) {
    return clients.computeIfAbsent(
        user, name -> issue(key(), "/O=system:masters/CN=" + name, "extendedKeyUsage=clientAuth"));
  }

  /** A certificate, and its key in both of the forms that tools write. */
  public record Client(Path certificate, Path pkcs8, Path sec1) {}

  /** A cluster administrator with an EC key of its own. */
  public Client ecClient(String user) {
    Path sec1 = folder.resolve(serial.incrementAndGet() + ".key");
    Path pkcs8 = folder.resolve(serial.incrementAndGet() + ".key");
    openssl("ecparam", "-name", "prime256v1", "-genkey", "-out", sec1.toString());
    openssl("pkey", "-in", sec1.toString(), "-out", pkcs8.toString());
    return new Client(
        issue(sec1, "/O=system:masters/CN=" + user, "extendedKeyUsage=clientAuth"), pkcs8, sec1);
  }

  /** A serving certificate for 127.0.0.1, localhost and these DNS names. */
  public Path serverCertificate(String... names) {
    String more = Stream.of(names).map(name -> ",DNS:" + name).collect(Collectors.joining());
    return issue(key(), "/CN=harness-server", "subjectAltName=IP:127.0.0.1,DNS:localhost" + more);
  }

  /** For a client that trusts this authority and signs in as that administrator. */
  public SSLContext clientContext(String user) {
    return context(clientCertificate(user));
  }

  /** For a proxy or a fake server that the planes' kubeconfigs will trust. */
  public SSLContext serverContext(String... names) {
    return context(serverCertificate(names));
  }

  /** The same, with a certificate that runs out in the second in which it is made. */
  public SSLContext expiredServerContext() {
    Path file = folder.resolve(serial.incrementAndGet() + ".crt");
    String request = serial.incrementAndGet() + ".csr";
    openssl(
        "req", "-new", "-key", key().toString(), "-subj", "/CN=harness-server", "-out", request);
    openssl(
        "x509",
        "-req",
        "-in",
        request,
        "-CA",
        "ca.crt",
        "-CAkey",
        "ca.key",
        "-days",
        "0",
        "-out",
        file.toString());
    return context(file);
  }

  private Path issue(Path key, String subject, String extension) {
    String number = Integer.toString(serial.incrementAndGet());
    Path file = folder.resolve(number + ".crt");
    openssl(
        "req",
        "-x509",
        "-key",
        key.toString(),
        "-CA",
        "ca.crt",
        "-CAkey",
        "ca.key",
        "-set_serial",
        number,
        "-subj",
        subject,
        "-addext",
        "basicConstraints=CA:FALSE",
        "-addext",
        extension,
        "-out",
        file.toString());
    return file;
  }

  private SSLContext context(Path certificate) {
    Path bundle = folder.resolve(serial.incrementAndGet() + ".p12");
    openssl(
        "pkcs12",
        "-export",
        "-in",
        certificate.toString(),
        "-inkey",
        key().toString(),
        "-passout",
        "pass:" + PASSWORD,
        "-out",
        bundle.toString());
    return Io.unchecked(
        () -> {
          KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
          keys.init(
              KeyStore.getInstance(bundle.toFile(), PASSWORD.toCharArray()),
              PASSWORD.toCharArray());
          KeyStore roots = KeyStore.getInstance("PKCS12");
          roots.load(null, null);
          try (InputStream in = Files.newInputStream(ca())) {
            roots.setCertificateEntry(
                "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
          }
          TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
          trust.init(roots);
          SSLContext context = SSLContext.getInstance("TLS");
          context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
          return context;
        });
  }

  private void openssl(String... arguments) {
    ProcessBuilder builder = new ProcessBuilder("openssl").directory(folder.toFile());
    builder.command().addAll(List.of(arguments));
    Child.start(builder, "").await().expectExit(0);
  }
}
