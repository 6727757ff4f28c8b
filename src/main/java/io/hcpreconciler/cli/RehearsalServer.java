package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.io.Authorities;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Serves a folder's manifests on loopback, as the management cluster and as every guest. It is only
 * enough like an API server to take a client through TLS, lists, Tables and logs.
 *
 * <p>It runs in a JVM of its own, to stay out of the cache. There, its use of Bouncy Castle would
 * make every start check the signatures of two jars.
 */
final class RehearsalServer {
  private static final String ADDRESS = "127.0.0.1";
  private static final String AUTHORITY = "CN=authority";
  private static final Pattern PATH =
      Pattern.compile(
          "/(?:api|apis/(?<group>[^/]+))/[^/]+(?:/namespaces/(?<namespace>[^/]+))?"
              + "/(?<plural>[^/]+)(?:/(?<name>[^/]+))?(?<log>/log)?");
  private static final String KUBECONFIG =
      """
      current-context: a
      contexts: [{name: a, context: {cluster: a, user: a}}]
      clusters: [{name: a, cluster: {server: "https://%s:%d", certificate-authority-data: %s}}]
      users: [{name: a, user: {client-certificate-data: %s, client-key-data: %s}}]
      """;

  /** By group, plural, namespace and name. */
  private final Map<String, ObjectNode> objects = new TreeMap<>();

  private final HttpsServer listener;
  private final String kubeconfig;

  /** Prints a kubeconfig for the folder in the argument, and serves until its input ends. */
  public static void main(String[] folder) throws IOException, GeneralSecurityException {
    RehearsalServer server = new RehearsalServer(Path.of(folder[0]));
    System.out.println(server.kubeconfig);
    System.in.readAllBytes();
    server.listener.stop(0);
  }

  private RehearsalServer(Path manifests) throws IOException, GeneralSecurityException {
    try (Stream<Path> files = Files.walk(manifests)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".yaml")).sorted().toList()) {
        YamlReader.documents(Files.readString(file)).forEach(document -> add(document.json()));
      }
    }
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    KeyPair signer = generator.generateKeyPair();
    KeyPair keys = generator.generateKeyPair();
    Certificate certificate = issue("CN=rehearsal", keys, signer);
    String authority = pem(issue(AUTHORITY, signer, signer));
    listener = listen(keys, certificate, authority);
    kubeconfig =
        KUBECONFIG.formatted(
            ADDRESS,
            listener.getAddress().getPort(),
            base64(authority),
            base64(pem(certificate)),
            base64(pem(keys.getPrivate())));
    listener.createContext("/", this::answer);
    listener.start();
  }

  private void add(JsonNode manifest) {
    Kind kind =
        Kind.of(Json.text(manifest, "/apiVersion"), Json.text(manifest, "/kind")).orElse(null);
    if (kind != null && manifest instanceof ObjectNode object) {
      String name = Json.text(object, "/metadata/name");
      object.withObjectProperty("metadata").put("uid", name);
      if (kind == Kind.HOSTED_CLUSTER) {
        object.withObject("/status/kubeconfig").put("name", name);
      }
      String namespace = Json.text(object, "/metadata/namespace");
      objects.put(String.join("/", kind.group(), kind.plural(), namespace, name), object);
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    boolean table = String.valueOf(exchange.getRequestHeaders().get("Accept")).contains("Table");
    String reply = reply(exchange.getRequestURI().getPath(), table);
    exchange.getResponseHeaders().set("Content-Encoding", "gzip");
    exchange.sendResponseHeaders(reply.isEmpty() ? 404 : 200, 0);
    try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
      body.write(reply.getBytes(UTF_8));
    }
  }

  /** Empty for what is not there. */
  private String reply(String path, boolean table) {
    Matcher asked = PATH.matcher(path);
    if (!asked.matches()) {
      return "";
    } else if (asked.group("log") != null) {
      return Instant.now() + " E0101 00:00:00.000000 1 main.go:1] connection refused\n";
    } else if (asked.group("plural").equals("secrets")) {
      return "{\"data\": {\"kubeconfig\": \"" + base64(kubeconfig) + "\"}}";
    }
    String prefix =
        (asked.group("group") == null ? "" : asked.group("group"))
            + ("/" + asked.group("plural") + "/")
            + (asked.group("namespace") == null ? "" : asked.group("namespace") + "/");
    List<ObjectNode> found =
        objects.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(prefix))
            .map(Map.Entry::getValue)
            .toList();
    if (asked.group("name") != null) {
      return found.stream()
          .filter(object -> Json.text(object, "/metadata/name").equals(asked.group("name")))
          .map(ObjectNode::toString)
          .findFirst()
          .orElse("");
    }
    ObjectNode list = Json.object();
    if (table) {
      list.putArray("columnDefinitions").addObject().put("name", "Name");
      ArrayNode rows = list.putArray("rows");
      for (ObjectNode object : found) {
        rows.addObject().set("object", object).putArray("cells").add(object.at("/metadata/name"));
      }
    } else {
      list.putArray("items").addAll(found);
    }
    return list.toString();
  }

  private static HttpsServer listen(KeyPair keys, Certificate certificate, String authority)
      throws IOException, GeneralSecurityException {
    char[] password = {};
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, password);
    store.setKeyEntry("a", keys.getPrivate(), password, new Certificate[] {certificate});
    KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
    own.init(store, password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), new TrustManager[] {Authorities.trusting(authority)}, null);
    HttpsServer listener =
        HttpsServer.create(new InetSocketAddress(InetAddresses.forString(ADDRESS), 0), 0);
    listener.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = tls.getDefaultSSLParameters();
            parameters.setNeedClientAuth(true);
            connection.setSSLParameters(parameters);
          }
        });
    return listener;
  }

  private static Certificate issue(String subject, KeyPair keys, KeyPair signer)
      throws IOException, GeneralSecurityException {
    Instant now = Instant.now();
    try {
      return new JcaX509CertificateConverter()
          .getCertificate(
              new JcaX509v3CertificateBuilder(
                      new X500Name(AUTHORITY),
                      BigInteger.ONE,
                      Date.from(now.minus(Duration.ofDays(1))),
                      Date.from(now.plus(Duration.ofDays(365))),
                      new X500Name(subject),
                      keys.getPublic())
                  .addExtension(
                      Extension.basicConstraints,
                      true,
                      new BasicConstraints(subject.equals(AUTHORITY)))
                  .addExtension(
                      Extension.subjectAlternativeName,
                      false,
                      new GeneralNames(new GeneralName(GeneralName.iPAddress, ADDRESS)))
                  .build(new JcaContentSignerBuilder("SHA256withRSA").build(signer.getPrivate())));
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
    }
  }

  private static String pem(Object keyOrCertificate) throws IOException {
    StringWriter text = new StringWriter();
    try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
      writer.writeObject(keyOrCertificate);
    }
    return text.toString();
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
