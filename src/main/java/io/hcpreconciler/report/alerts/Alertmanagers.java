package io.hcpreconciler.report.alerts;

import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.io.Authorities;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.report.Receiver;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Posts alerts to each replica of an Alertmanager, since replicas do not pass them on. */
public final class Alertmanagers {
  private static final String PATH = "api/v2/alerts";
  private static final int LARGEST_FILE = 1 << 20;

  private final List<Receiver> replicas;
  private final @Nullable Path tokenFile;
  private final Duration ttl;

  /**
   * What came of a post.
   *
   * @param failures why each of the others did not take it
   */
  public record Delivery(int reached, List<String> failures) {}

  private record Posted(
      Map<String, String> labels,
      Map<String, String> annotations,
      Instant startsAt,
      Instant endsAt) {}

  /**
   * @param ttl how long an alert goes on firing if no run posts it again
   * @throws BadInput if a URL or a file cannot be used
   */
  public Alertmanagers(
      List<String> urls, @Nullable Path tokenFile, @Nullable Path ca, Duration ttl) {
    this.tokenFile = tokenFile;
    this.ttl = ttl;
    UnaryOperator<OkHttpClient.Builder> trust =
        ca == null ? UnaryOperator.identity() : trusting(ca);
    replicas = urls.stream().map(url -> replica(url, tokenFile != null, trust)).toList();
    token(tokenFile);
  }

  /** Also with no alerts, so that a wrong address or token shows before an outage does. */
  public Delivery post(List<Alert> alerts, Instant now) {
    Optional<String> token;
    try {
      token = token(tokenFile); // read again, since a pod's is renewed
    } catch (BadInput e) {
      return new Delivery(0, List.of(String.valueOf(e.getMessage())));
    }
    byte[] body =
        Json.mapper().writeValueAsBytes(alerts.stream().map(each -> posted(each, now)).toList());
    List<CompletableFuture<Optional<String>>> posts =
        replicas.stream()
            .map(
                replica ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          Request.Builder request =
                              new Request.Builder().post(RequestBody.create(body, Receiver.JSON));
                          token.ifPresent(
                              value -> request.header("Authorization", "Bearer " + value));
                          return replica.send(request);
                        },
                        task -> new Thread(task, "alertmanager").start()))
            .toList();
    List<String> failures = posts.stream().flatMap(post -> post.join().stream()).toList();
    return new Delivery(replicas.size() - failures.size(), failures);
  }

  /** Alertmanager refuses an end before the start, which two runners' clocks could give. */
  private Posted posted(Alert alert, Instant now) {
    Instant end = Objects.requireNonNullElse(alert.endedAt(), now.plus(ttl));
    return new Posted(
        alert.labels(),
        alert.annotations(),
        end.isBefore(alert.startsAt()) ? end : alert.startsAt(),
        end);
  }

  private static Receiver replica(
      String text, boolean hasToken, UnaryOperator<OkHttpClient.Builder> trust) {
    HttpUrl url = Receiver.url(text, "--alertmanager");
    String name = "the Alertmanager at " + url.host() + ":" + url.port();
    if (hasToken && !url.isHttps() && !url.host().matches("localhost|::1|127(\\.\\d+){3}")) {
      throw new BadInput("the token would reach " + name + " in clear text; give an https:// URL");
    } else if (hasToken && !url.username().isEmpty()) {
      throw new BadInput("give " + name + " a login in its URL or a token, not both");
    }
    String base = url.encodedPath().replaceFirst("/*(" + PATH + "/*)?$", "");
    return new Receiver(
        name,
        url.newBuilder().encodedPath(base + "/" + PATH).build(),
        Receiver.USUAL_TIMEOUT,
        trust);
  }

  private static Optional<String> token(@Nullable Path file) {
    if (file == null) {
      return Optional.empty();
    }
    String token = read(file).strip();
    if (!token.matches("\\p{Graph}+")) {
      throw new BadInput(file + " must hold the token alone, as one word");
    }
    return Optional.of(token);
  }

  private static UnaryOperator<OkHttpClient.Builder> trusting(Path ca) {
    try {
      X509TrustManager trust = Authorities.trusting(read(ca));
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, new TrustManager[] {trust}, null);
      return client -> client.sslSocketFactory(tls.getSocketFactory(), trust);
    } catch (IllegalArgumentException | GeneralSecurityException e) {
      throw new BadInput(ca + ": " + e.getMessage(), e);
    }
  }

  private static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new BadInput(file + " is larger than 1 MiB");
      }
      return Encoding.decode(bytes);
    } catch (IOException e) {
      throw new BadInput("cannot read " + file + ": " + Failures.describe(e), e);
    } catch (YamlException e) {
      throw new BadInput(file + ": " + e.reason(), e);
    }
  }
}
