package io.hcpreconciler.report;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.io.SendOnce;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import tools.jackson.databind.node.ObjectNode;

/**
 * Posts notices to a Slack-compatible incoming webhook. The URL is a credential, so no message
 * holds any part of it, nor the text of an exception or a reply that might.
 */
public final class Webhook {
  private static final MediaType JSON = MediaType.get("application/json; charset=utf-8");

  private final HttpUrl url;
  private final Duration timeout;

  /** Throws {@link BadInput} unless {@code url} is an http or https URL. */
  public Webhook(String url) {
    this(url, Duration.ofSeconds(10));
  }

  Webhook(String url, Duration timeout) {
    this.url =
        parse(url.strip())
            .orElseThrow(() -> new BadInput("the webhook is not a valid http:// or https:// URL"));
    this.timeout = timeout;
  }

  /** Sends one message, or none if there are no notices. Returns why it failed, if it did. */
  public Optional<String> send(List<Notice> notices) {
    if (notices.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode body =
        Json.object()
            .put("text", WebhookMessage.text(notices))
            .put("mrkdwn", false)
            .put("unfurl_links", false)
            .put("unfurl_media", false);
    Request request =
        new Request.Builder()
            .url(url)
            .header("Connection", "close")
            .post(RequestBody.create(body.toString(), JSON))
            .build();
    try (Response reply =
        SendOnce.client().callTimeout(timeout).build().newCall(request).execute()) {
      return reply.isSuccessful()
          ? Optional.empty()
          : Optional.of("the webhook answered HTTP " + reply.code());
    } catch (InterruptedIOException e) {
      return Optional.of("the webhook did not answer within " + Durations.format(timeout));
    } catch (ConnectException | NoRouteToHostException | UnknownHostException e) {
      return Optional.of("could not connect to the webhook");
    } catch (SSLException e) {
      return Optional.of("TLS with the webhook failed; is its certificate trusted?");
    } catch (IOException e) {
      return Optional.of("the webhook's reply was cut off or was not HTTP");
    }
  }

  /** As a URI first, since OkHttp would mend a mistyped URL into some other one. */
  private static Optional<HttpUrl> parse(String text) {
    try {
      return Optional.of(new URI(text)).filter(uri -> uri.getHost() != null).map(HttpUrl::get);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
