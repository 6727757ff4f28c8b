package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;

/** One API server, and how to talk to it. */
public final class Endpoint {
  private final HttpUrl url;
  private final X509TrustManager trust;
  private final String tlsName;
  private final Optional<URI> proxy;
  private final Credentials credentials;
  private final Headers headers;

  Endpoint(
      HttpUrl url,
      X509TrustManager trust,
      String tlsName,
      Optional<URI> proxy,
      Credentials credentials,
      Headers headers) {
    this.url = url;
    this.trust = trust;
    this.tlsName = tlsName;
    this.proxy = proxy;
    this.credentials = credentials;
    this.headers = headers;
  }

  /** Without a password or query that somebody wrote into it. */
  static HttpUrl url(String server) {
    HttpUrl url = HttpUrl.parse(server.contains("://") ? server : "https://" + server);
    if (url == null) {
      throw new IllegalArgumentException("the server is missing or is not a URL");
    }
    return url.newBuilder().username("").password("").query(null).fragment(null).build();
  }

  public String server() {
    String text = url.toString();
    return text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
  }

  Credentials credentials() {
    return credentials;
  }

  Headers headers() {
    return headers;
  }

  /** Blocking HTTP/1.1, so that a client owns no thread, and closing its pool frees all it has. */
  OkHttpClient connect() {
    SSLContext tls;
    try {
      tls = SSLContext.getInstance("TLS");
      tls.init(new KeyManager[] {new ClientKeys(credentials)}, new TrustManager[] {trust}, null);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has TLS", e);
    }
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .sslSocketFactory(
                tlsName.isEmpty()
                    ? tls.getSocketFactory()
                    : new NamedSockets(tls.getSocketFactory(), tlsName),
                trust)
            .protocols(List.of(Protocol.HTTP_1_1))
            .connectionPool(new ConnectionPool(Throttle.IN_FLIGHT, 30, TimeUnit.SECONDS))
            // A redirect would carry credentials elsewhere, and a silent retry could repeat a
            // write.
            .followRedirects(false)
            .retryOnConnectionFailure(false)
            // Each call has one deadline instead.
            .connectTimeout(Duration.ZERO)
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .proxy(proxy.map(Endpoint::through).orElse(Proxy.NO_PROXY));
    proxy
        .map(URI::getUserInfo)
        .ifPresent(
            login ->
                builder.proxyAuthenticator(
                    (route, reply) ->
                        reply.request().header("Proxy-Authorization") != null
                            ? null
                            : reply
                                .request()
                                .newBuilder()
                                .header(
                                    "Proxy-Authorization",
                                    "Basic "
                                        + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                                .build()));
    if (trust.equals(Trust.ANYONE)) {
      builder.hostnameVerifier((host, session) -> true);
    } else if (!tlsName.isEmpty()) {
      HostnameVerifier standard = builder.build().hostnameVerifier();
      builder.hostnameVerifier((host, session) -> standard.verify(tlsName, session));
    }
    return builder.build();
  }

  private static Proxy through(URI proxy) {
    boolean socks = proxy.getScheme().equals("socks5");
    int port = proxy.getPort() > 0 ? proxy.getPort() : socks ? 1080 : 80;
    return new Proxy(
        socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, new InetSocketAddress(proxy.getHost(), port));
  }
}
