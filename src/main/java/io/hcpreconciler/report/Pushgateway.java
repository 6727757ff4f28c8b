package io.hcpreconciler.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.config.Shard;
import io.hcpreconciler.support.BadInput;
import java.util.Base64;
import java.util.Optional;
import java.util.function.UnaryOperator;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Leaves a run's metrics with a Prometheus Pushgateway, in place of the last run's. */
public final class Pushgateway {
  private static final MediaType METRICS =
      MediaType.get("text/plain; version=0.0.4; charset=utf-8");

  private final Receiver receiver;

  /**
   * @param url the gateway's, or that of a group of metrics there
   * @throws BadInput unless it is an http or https URL
   */
  public Pushgateway(String url, @Nullable Shard shard) {
    HttpUrl given = Receiver.url(url, "--pushgateway");
    HttpUrl.Builder group = given.newBuilder();
    if (!given.encodedPath().contains("/metrics/job")) {
      group.addPathSegments("metrics/job/hcp-reconciler");
    }
    if (shard != null) {
      // The gateway takes a value with a slash only in Base64.
      group
          .addPathSegment("shard@base64")
          .addPathSegment(Base64.getUrlEncoder().encodeToString(shard.toString().getBytes(UTF_8)));
    }
    receiver =
        new Receiver(
            "the Pushgateway", group.build(), Receiver.USUAL_TIMEOUT, UnaryOperator.identity());
  }

  /** Returns why it failed, if it did. */
  public Optional<String> push(String metrics) {
    return receiver.send(new Request.Builder().put(RequestBody.create(metrics, METRICS)));
  }
}
