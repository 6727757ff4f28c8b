package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sends one request, once, and turns whatever goes wrong into an {@link ApiException}. */
final class Exchange {
  private static final Logger LOG = Logger.getLogger(ApiClient.REQUEST_LOG);

  private final Endpoint endpoint;
  private final OkHttpClient http;

  Exchange(Endpoint endpoint) {
    this.endpoint = endpoint;
    this.http = endpoint.connect();
  }

  /** Makes something of a successful reply. */
  interface Decoder<T> {
    T decode(InputStream body) throws IOException, ApiException;
  }

  <T> T send(
      String method,
      ApiPath path,
      String accept,
      @Nullable RequestBody body,
      Credential credential,
      Deadline deadline,
      Decoder<T> decoder)
      throws ApiException {
    Request.Builder request =
        new Request.Builder()
            .url(endpoint.server() + path.encoded())
            .headers(endpoint.headers())
            .header("User-Agent", "hcp-reconciler")
            .header("Accept", accept)
            .method(method, body);
    String authorization = credential.authorization();
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    Call call = http.newCall(request.build());
    call.timeout().timeout(Math.max(1, deadline.left().toNanos()), TimeUnit.NANOSECONDS);
    try (Response response = call.execute()) {
      LOG.fine(
          () ->
              String.join(
                  " ",
                  Thread.currentThread().getName(),
                  method,
                  call.request().url().toString(),
                  String.valueOf(response.code())));
      if (!response.isSuccessful()) {
        throw refusal(response, credential);
      }
      return decoder.decode(response.body().byteStream());
    } catch (IOException e) {
      throw failure(e, deadline, credential);
    }
  }

  /** Marked one-shot, which is what stops OkHttp from sending it again after a 503 or a 408. */
  static RequestBody body(String contentType, JsonNode json) {
    byte[] bytes = json.toString().getBytes(UTF_8);
    return new RequestBody() {
      @Override
      public MediaType contentType() {
        return MediaType.get(contentType);
      }

      @Override
      public long contentLength() {
        return bytes.length;
      }

      @Override
      public boolean isOneShot() {
        return true;
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        sink.write(bytes);
      }
    };
  }

  void closeIdleConnections() {
    http.connectionPool().evictAll();
  }

  private static ApiException refusal(Response response, Credential credential) {
    String message;
    try {
      message = Json.text(ReplyReader.object(response.body().byteStream()), "/message");
    } catch (IOException | ApiException e) {
      message = "";
    }
    String seconds = Objects.requireNonNullElse(response.header("Retry-After"), "");
    return new ApiException(
        ApiException.Failure.REFUSED,
        response.code(),
        Duration.ofSeconds(seconds.matches("\\d{1,6}") ? Long.parseLong(seconds) : 0),
        (message.isEmpty() ? "the server refused" : brief(message, credential))
            + " (HTTP "
            + response.code()
            + ")");
  }

  private static ApiException failure(IOException e, Deadline deadline, Credential credential) {
    if (e instanceof UnknownHostException) {
      return new ApiException(ApiException.Failure.UNREACHABLE, "its name does not resolve");
    } else if (e instanceof ConnectException || e instanceof NoRouteToHostException) {
      return new ApiException(ApiException.Failure.UNREACHABLE, "the connection failed");
    } else if (e instanceof SSLPeerUnverifiedException) {
      return new ApiException(
          ApiException.Failure.UNTRUSTED, "its certificate is for another name");
    } else if (e.getCause() instanceof CertificateException) {
      return new ApiException(
          ApiException.Failure.UNTRUSTED,
          "its certificate has expired, or is not signed by the kubeconfig's authority");
    } else if (e instanceof InterruptedIOException || deadline.hasPassed()) {
      return new ApiException(
          ApiException.Failure.NO_ANSWER,
          "no answer within " + Durations.format(deadline.length()));
    }
    return new ApiException(
        ApiException.Failure.NO_ANSWER,
        "the connection broke: " + brief(String.valueOf(e.getMessage()), credential));
  }

  private static String brief(String text, Credential credential) {
    String safe = credential.redact(text);
    return safe.length() > 400 ? safe.substring(0, 400) + "..." : safe;
  }
}
