package io.hcpreconciler.io;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** HTTP in which a repeat cannot double a write, nor a redirect carry a credential elsewhere. */
public final class SendOnce {
  private SendOnce() {}

  /** The caller sets one timeout for the whole call. HTTP/1.1 needs no thread of its own. */
  public static OkHttpClient.Builder client() {
    return new OkHttpClient.Builder()
        .protocols(List.of(Protocol.HTTP_1_1))
        .followRedirects(false)
        .retryOnConnectionFailure(false)
        .connectTimeout(Duration.ZERO)
        .readTimeout(Duration.ZERO)
        .writeTimeout(Duration.ZERO)
        .addInterceptor(chain -> chain.proceed(oneShot(chain.request())));
  }

  /** Without this, OkHttp obeys a 503 that says "Retry-After: 0". */
  private static Request oneShot(Request request) {
    if (request.method().equals("GET")) {
      return request;
    }
    RequestBody body = request.body() == null ? RequestBody.EMPTY : request.body();
    RequestBody once =
        new RequestBody() {
          @Override
          public boolean isOneShot() {
            return true;
          }

          @Override
          public @Nullable MediaType contentType() {
            return body.contentType();
          }

          @Override
          public long contentLength() throws IOException {
            return body.contentLength();
          }

          @Override
          public void writeTo(BufferedSink sink) throws IOException {
            body.writeTo(sink);
          }
        };
    return request.newBuilder().method(request.method(), once).build();
  }
}
