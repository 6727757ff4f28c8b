package io.hcpreconciler.report;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Posts notices to a Slack-compatible incoming webhook. The URL is a credential, so no message
 * holds any part of it, nor the text of an exception or a reply that might.
 */
public final class Webhook {
  static final int MAX_TEXT = 12_000;

  private static final List<Notice.Event> URGENCY =
      List.of(Notice.Event.GIVEN_UP, Notice.Event.NEW, Notice.Event.CURED);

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
            .put("text", text(notices))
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

  private static String text(List<Notice> notices) {
    List<Notice> sorted =
        notices.stream()
            .sorted(
                Comparator.comparing((Notice notice) -> URGENCY.indexOf(notice.event()))
                    .thenComparing(Notice::severity)
                    .thenComparing(Notice::cluster))
            .toList();
    Map<String, Long> counts =
        sorted.stream()
            .collect(
                Collectors.groupingBy(Webhook::event, LinkedHashMap::new, Collectors.counting()));
    StringBuilder text =
        new StringBuilder(
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", ", "hcp-reconciler: ", "")));
    for (int i = 0; i < sorted.size(); i++) {
      String line = line(sorted.get(i));
      if (text.length() + line.length() > MAX_TEXT) {
        return text + "\n… and " + (sorted.size() - i) + " more in the report";
      }
      text.append('\n').append(line);
    }
    return text.toString();
  }

  private static String line(Notice notice) {
    String cluster =
        notice.cluster() + (notice.management() == null ? "" : " on " + notice.management());
    String line =
        "• %s: %s in %s: %s (%s)"
            .formatted(
                event(notice),
                notice.severity().kebab(),
                SafeText.clip(cluster, 200),
                SafeText.clip(notice.message(), 300),
                notice.rule());
    return SafeText.withoutMentions(SafeText.oneLine(line))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  private static String event(Notice notice) {
    return notice.event().kebab().replace('-', ' ');
  }
}
