package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.hcpreconciler.harness.Kubeconfig;
import io.hcpreconciler.harness.Pki;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What fabric8 does by itself, where we need something else. When one of these fails after an
 * upgrade, the code that docs/architecture.md lists beside it can go.
 */
class Fabric8GapsIT {
  private static final Pki PKI = new Pki();
  private static final Pod POD =
      new PodBuilder()
          .withNewMetadata()
          .withNamespace("a")
          .withName("b")
          .withUid("the-uid")
          .endMetadata()
          .build();

  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpsServer server;
  private String kubeconfig;
  private Config config;
  private volatile int firstStatus = 200;
  private volatile int missingBytes;
  private volatile String reply = "{\"apiVersion\":\"v1\",\"kind\":\"Pod\",\"metadata\":{}}";

  @BeforeEach
  void listen() throws IOException {
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(PKI.serverContext()));
    server.createContext(
        "/",
        exchange -> {
          received.add(
              exchange.getRequestMethod()
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.getResponseHeaders().add("Retry-After", "0");
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(
              received.size() == 1 ? firstStatus : 200, reply.length() + missingBytes);
          exchange.getResponseBody().write(reply.getBytes(UTF_8));
          exchange.getResponseBody().flush();
          exchange.getResponseBody().close();
        });
    server.start();
    URI url = URI.create("https://127.0.0.1:" + server.getAddress().getPort());
    kubeconfig = new Kubeconfig("current", url, PKI.ca(), Map.of()).text();
    config = Config.fromKubeconfig(kubeconfig);
    config.setRequestRetryBackoffLimit(0);
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aMissingContextMeansTheCurrentOne(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("config"), kubeconfig);

    assertThat(Config.fromKubeconfig("typo", file.toFile()).getCurrentContext().getName())
        .isEqualTo("current");
  }

  @Test
  void aServerWithoutASchemeIsPlainHttp() {
    assertThat(Config.fromKubeconfig(kubeconfig.replace("https://", "")).getMasterUrl())
        .startsWith("http://");
  }

  @Test
  void aTokenFileAndImpersonationAreNotRead(@TempDir Path folder) throws IOException {
    Config read = as("{as: b, tokenFile: " + Files.writeString(folder.resolve("a"), "a") + "}");

    assertThat(read.getAutoOAuthToken()).isNull();
    assertThat(read.getImpersonateUsername()).isNull();
  }

  @Test
  void readingAKubeconfigRunsItsPluginInAShellAndIgnoresItsFailure(@TempDir Path folder) {
    Config read = as("{exec: {command: 'false', args: ['>" + folder.resolve("ran") + "']}}");

    assertThat(folder.resolve("ran")).exists();
    assertThat(read.getAutoOAuthToken()).isNull();
  }

  @Test
  void theSystemsAuthoritiesAreTrustedBesideTheKubeconfigs() throws Exception {
    assertThat(((X509TrustManager) SSLUtils.trustManagers(config)[0]).getAcceptedIssuers())
        .hasSizeGreaterThan(1);
  }

  @Test
  void anEcKeyInPkcs8IsTakenForRsa() {
    Pki.Client client = PKI.ecClient("a");
    Config read =
        as(
            "{client-certificate: "
                + client.certificate()
                + ", client-key: "
                + client.pkcs8()
                + "}");

    assertThatThrownBy(() -> SSLUtils.keyManagers(read)).isInstanceOf(IOException.class);
  }

  /** Which derives a key from a password twice, at more cost than the handshake. */
  @Test
  void aClientKeyGoesThroughPkcs12() throws Exception {
    String certificate = PKI.clientCertificate("a").toString();

    assertThat(
            CertUtils.createKeyStore(
                    null, certificate, null, PKI.key().toString(), "RSA", "a", null, null)
                .getType())
        .isEqualToIgnoringCase("pkcs12");
  }

  @Test
  void theTlsServerNameIsIgnored() {
    config.setTlsServerName("other.invalid");

    assertThat(this.<Pod>call(api -> api.resource(POD).create())).isNotNull();
  }

  @Test
  void noProxyMatchesAnySuffixAndRefusesAStar() {
    config.setMasterUrl("https://notexample.com");
    config.setHttpsProxy("http://127.0.0.1:3128");
    HttpClient.Factory factory = HttpClientUtils.getHttpClientFactory();

    config.setNoProxy(new String[] {"example.com"});
    assertThat(((StandardHttpClientBuilder<?, ?, ?>) factory.newBuilder(config)).getProxyType())
        .isEqualTo(HttpClient.ProxyType.DIRECT);
    config.setNoProxy(new String[] {"*"});
    assertThatThrownBy(() -> factory.newBuilder(config)).rootCause().hasMessageContaining("'*'");
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 401, 503})
  void aWriteIsSentTwiceThoughRetriesAreOff(int status) {
    firstStatus = status;
    config.setOauthTokenProvider(() -> "a");
    call(api -> api.resource(POD).create());

    assertThat(received).hasSize(2).allMatch(request -> request.startsWith("POST"));
  }

  @Test
  void anUpdateWithoutAResourceVersionReadsOneFirst() {
    call(api -> api.resource(POD).update());

    assertThat(received).hasSize(2).startsWith("GET");
  }

  @Test
  void aRefusedEvictionIsOnlyFalse() {
    firstStatus = 429;

    assertThat(this.<Boolean>call(api -> api.pods().resource(POD).evict())).isFalse();
  }

  @Test
  void aDeleteHasNoUidPrecondition() {
    call(api -> api.resource(POD).lockResourceVersion("7").delete());

    assertThat(received).singleElement().asString().contains("\"7\"").doesNotContain("the-uid");
  }

  @Test
  void aReplyOfAnySizeIsKeptWhole() {
    reply = "{\"items\":[{\"spec\":{\"nodeName\":\"" + "a".repeat(4 << 20) + "\"}}]}";
    Pod listed = call(api -> api.pods().inNamespace("a").list()).getItems().get(0);

    assertThat(listed.getSpec().getNodeName().length()).isEqualTo(4 << 20);
  }

  @Test
  void aReplyThatIsCutOffIsNotRetried() {
    missingBytes = 10;
    config.setRequestRetryBackoffLimit(3);

    assertThatThrownBy(() -> call(api -> api.resource(POD).get()))
        .isInstanceOf(KubernetesClientException.class);
    assertThat(received).hasSize(1);
  }

  @Test
  void thereIsNoSettingForRequestsASecond() {
    assertThat(Config.class.getMethods())
        .extracting(Method::getName)
        .contains("setRequestTimeout")
        .noneMatch(name -> name.matches("set.*(Qps|QPS|Rate|Burst|PerSecond).*"));
  }

  private Config as(String user) {
    return Config.fromKubeconfig(kubeconfig.replace("user: {}", "user: " + user));
  }

  private <T> T call(Function<KubernetesClient, T> request) {
    try (KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build()) {
      return request.apply(client);
    }
  }
}
