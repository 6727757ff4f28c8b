package io.hcpreconciler.report;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Posts notices to a Slack-compatible incoming webhook. The URL is a credential, so no message
 * holds any part of it, nor the text of an exception or a reply that might.
 */
public final class Webhook {
  private final URI url;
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
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .timeout(timeout)
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
            .build();
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();
    try {
      // The timeout ends at the headers, so the body is closed unread.
      HttpResponse<InputStream> reply =
          client.send(request, HttpResponse.BodyHandlers.ofInputStream());
      reply.body().close();
      return reply.statusCode() / 100 == 2
          ? Optional.empty()
          : Optional.of("the webhook answered HTTP " + reply.statusCode());
    } catch (HttpTimeoutException e) {
      return Optional.of("the webhook did not answer within " + Durations.format(timeout));
    } catch (ConnectException e) {
      return Optional.of("could not connect to the webhook");
    } catch (SSLException e) {
      return Optional.of("TLS with the webhook failed; is its certificate trusted?");
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of("the webhook's reply was cut off or was not HTTP");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("interrupted while calling the webhook");
    }
  }

  private static Optional<URI> parse(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(uri -> uri.getHost() != null && uri.getPort() <= 65_535)
          .filter(
              uri ->
                  "http".equalsIgnoreCase(uri.getScheme())
                      || "https".equalsIgnoreCase(uri.getScheme()));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
