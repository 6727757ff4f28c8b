package io.hcpreconciler.kube;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import java.io.IOException;
import java.io.InputStream;
import okio.Buffer;

/** A reply's body. fabric8's own stream copies it a byte at a time, at 12 ms a megabyte. */
final class ReplyStream extends InputStream {
  private final Buffer buffer = new Buffer();
  private final AsyncBody body;

  ReplyStream(HttpClient http, HttpRequest request) {
    body =
        http.consumeBytes(
                request,
                (chunks, self) -> {
                  for (var chunk : chunks) {
                    buffer.write(chunk);
                  }
                })
            .join()
            .body();
  }

  @Override
  public int read() throws IOException {
    return fill().read();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return fill().read(into, offset, length);
  }

  @Override
  public void close() {
    body.cancel();
  }

  private InputStream fill() {
    if (buffer.size() == 0) {
      body.consume(); // on this thread: see Endpoint.connect
      body.done().getNow(null); // throws if the connection broke
    }
    return buffer.inputStream();
  }
}
