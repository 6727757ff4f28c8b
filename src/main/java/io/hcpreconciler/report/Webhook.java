package io.hcpreconciler.report;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import okhttp3.Request;
import okhttp3.RequestBody;
import tools.jackson.databind.node.ObjectNode;

/** Posts notices to a Slack-compatible incoming webhook. */
public final class Webhook {
  private static final String NAME = "the webhook";

  private final Receiver receiver;

  /** Throws {@link BadInput} unless {@code url} is an http or https URL. */
  public Webhook(String url) {
    this(url, Receiver.USUAL_TIMEOUT);
  }

  Webhook(String url, Duration timeout) {
    receiver = new Receiver(NAME, Receiver.url(url, NAME), timeout, UnaryOperator.identity());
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
    return receiver.send(
        new Request.Builder().post(RequestBody.create(body.toString(), Receiver.JSON)));
  }
}
