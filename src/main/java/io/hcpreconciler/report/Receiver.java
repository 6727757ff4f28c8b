package io.hcpreconciler.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.io.SendOnce;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLException;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * An HTTP service that a run tells. Its URL may be a credential, so no message holds it, nor the
 * text of an exception or a reply that might.
 */
public final class Receiver {
  public static final MediaType JSON = MediaType.get("application/json; charset=utf-8");
  public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);

  private final String name;
  private final HttpUrl url;
  private final Duration timeout;
  private final UnaryOperator<OkHttpClient.Builder> trust;

  /**
   * @param name what messages call it
   */
  public Receiver(
      String name, HttpUrl url, Duration timeout, UnaryOperator<OkHttpClient.Builder> trust) {
    this.name = name;
    this.url = url;
    this.timeout = timeout;
    this.trust = trust;
  }

  /** As a URI first, since OkHttp would mend a mistyped URL into some other one. */
  public static HttpUrl url(String text, String whose) {
    Optional<HttpUrl> url;
    try {
      url =
          Optional.of(new URI(text.strip())).filter(uri -> uri.getHost() != null).map(HttpUrl::get);
    } catch (URISyntaxException e) {
      url = Optional.empty();
    }
    return url.orElseThrow(() -> new BadInput(whose + " is not a valid http:// or https:// URL"));
  }

  /** Returns why it failed, if it did. */
  public Optional<String> send(Request.Builder request) {
    request.url(url).header("Connection", "close");
    if (!url.username().isEmpty()) {
      request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
    }
    OkHttpClient client = trust.apply(SendOnce.client()).callTimeout(timeout).build();
    try (Response reply = client.newCall(request.build()).execute()) {
      return reply.isSuccessful()
          ? Optional.empty()
          : Optional.of(name + " answered HTTP " + reply.code());
    } catch (InterruptedIOException e) {
      return Optional.of(name + " did not answer within " + Durations.format(timeout));
    } catch (ConnectException | NoRouteToHostException | UnknownHostException e) {
      return Optional.of("could not connect to " + name);
    } catch (SSLException e) {
      return Optional.of("TLS with " + name + " failed; is its certificate trusted?");
    } catch (IOException e) {
      return Optional.of(name + "'s reply was cut off or was not HTTP");
    }
  }
}
