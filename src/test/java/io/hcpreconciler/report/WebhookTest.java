package io.hcpreconciler.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest {
  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void postsOneMessageWithTheMostUrgentFirstAndClusterTextEscaped() {
    Optional<String> failure =
        new Webhook(answering(200))
            .send(
                List.of(
                    notice(Notice.Event.CURED, "well"),
                    notice(Notice.Event.NEW, "<!channel> &\nmore"),
                    notice(Notice.Event.GIVEN_UP, "stuck")));

    assertThat(failure).isEmpty();
    assertThat(received)
        .containsExactly(
            """
            hcp-reconciler: 1 given up, 1 new, 1 cured
            • given up: error in a/b: stuck (recovery/pod-stuck)
            • new: error in a/b: &lt;!channel&gt; &amp; more (recovery/pod-stuck)
            • cured: error in a/b: well (recovery/pod-stuck)\
            """);
  }

  @Test
  void saysNothingWhenNothingChanged() {
    assertThat(new Webhook(answering(200)).send(List.of())).isEmpty();
    assertThat(received).isEmpty();
  }

  @Test
  void aFloodIsCountedRatherThanListed() {
    new Webhook(answering(200))
        .send(Collections.nCopies(500, notice(Notice.Event.NEW, "<".repeat(5_000))));

    assertThat(received)
        .singleElement()
        .asString()
        .hasSizeLessThan(WebhookMessage.MAX_TEXT + 100)
        .contains("500 new")
        .endsWith("more in the report");
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 404, 408, 500, 503})
  void anyOtherAnswerIsAFailureAndARedirectIsNotFollowed(int status) {
    assertThat(send(new Webhook(answering(status))))
        .contains("the webhook answered HTTP " + status);
    assertThat(received).hasSize(1);
  }

  @Test
  void aServerThatNeverAnswersIsGivenUpOn() {
    assertThat(send(new Webhook(serving(exchange -> {}), Duration.ofMillis(200))))
        .contains("the webhook did not answer within 200ms");
  }

  @Test
  void aReplyThatNeverEndsIsNotWaitedFor() {
    String url =
        serving(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().flush();
            });

    assertThat(send(new Webhook(url))).isEmpty();
  }

  @Test
  void aServerThatIsDownIsNamedAsSuch() {
    Webhook webhook = new Webhook(answering(200));
    server.stop(0);

    assertThat(send(webhook)).contains("could not connect to the webhook");
  }

  @Test
  void aFailureNeverRepeatsTheUrl() {
    assertThat(send(new Webhook(serving(exchange -> exchange.close()))))
        .contains("the webhook's reply was cut off or was not HTTP");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hooks.example/SECRET",
        "ftp://hooks.example/SECRET",
        "https://hooks.example/SECRET x",
        "https:///SECRET",
        "https://hooks.example:65536/SECRET"
      })
  void aBadUrlIsRefusedWithoutBeingRepeated(String url) {
    assertThatThrownBy(() -> new Webhook(url))
        .isInstanceOf(BadInput.class)
        .hasNoCause()
        .hasMessageNotContaining("SECRET");
  }

  private String answering(int status) {
    return serving(
        exchange -> {
          received.add(Json.text(Json.mapper().readTree(exchange.getRequestBody()), "/text"));
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.getResponseHeaders().add("Retry-After", "0");
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
  }

  private String serving(HttpHandler handler) {
    server.createContext("/", handler);
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/services/SECRET";
  }

  private static Optional<String> send(Webhook webhook) {
    return webhook.send(List.of(notice(Notice.Event.NEW, "stuck")));
  }

  private static Notice notice(Notice.Event event, String message) {
    return new Notice(
        event,
        "a/b",
        null,
        null,
        "00000000000a",
        SampleReports.STUCK,
        Severity.ERROR,
        message,
        null,
        null,
        null,
        null);
  }
}
