package io.hcpreconciler.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.harness.ControlPlane;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** A loopback proxy in front of a real API server, which lets a test step in at one request. */
final class Tripwire implements AutoCloseable {
  /** A request as it arrived. */
  record Request(String method, String uri, String body) {
    boolean isChange() {
      return !(uri + body).contains("dryRun")
          && (method.equals("PATCH")
              || method.equals("DELETE")
              || uri.contains("/eviction")
              || uri.contains("/approval"));
    }

    boolean isWriteTo(String resource) {
      return !method.equals("GET") && uri.contains("/" + resource);
    }
  }

  /** What becomes of the request that trips the wire. */
  enum Fate {
    /** The test acts, and then the request goes through. */
    DELAYED,
    /** The test acts, and the server never sees the request. */
    LOST,
    /** The server carries it out, the test acts, and the answer is lost. */
    UNANSWERED
  }

  private record Wire(Predicate<Request> when, Fate fate, Runnable action) {}

  private final ControlPlane plane;
  private final HttpClient upstream;
  private final HttpsServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicReference<Optional<Wire>> armed = new AtomicReference<>(Optional.empty());

  Tripwire(ControlPlane plane) throws IOException {
    this.plane = plane;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    upstream = HttpClient.newBuilder().sslContext(plane.pki().clientContext("proxied")).build();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(plane.pki().serverContext()));
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  Path kubeconfig() {
    return plane
        .administrator("proxied")
        .at(URI.create("https://127.0.0.1:" + server.getAddress().getPort()))
        .file();
  }

  /** For the next request that matches, and no other. */
  void at(Predicate<Request> when, Fate fate, Runnable action) {
    armed.set(Optional.of(new Wire(when, fate, action)));
  }

  boolean hasTripped() {
    return armed.get().isEmpty();
  }

  /** Matches the n-th match of {@code when}, counting from 1. */
  static Predicate<Request> nth(int n, Predicate<Request> when) {
    AtomicInteger seen = new AtomicInteger();
    return request -> when.test(request) && seen.incrementAndGet() == n;
  }

  /** Matches the n-th read after that many changes. */
  static Predicate<Request> readAfter(int changes, int n) {
    AtomicInteger made = new AtomicInteger();
    return nth(
        n,
        request ->
            (request.isChange() ? made.incrementAndGet() : made.get()) >= changes
                && request.method().equals("GET"));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private synchronized Optional<Wire> trip(Request request) {
    Optional<Wire> wire = armed.get().filter(each -> each.when().test(request));
    wire.ifPresent(each -> armed.set(Optional.empty()));
    return wire;
  }

  private void handle(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    Optional<Wire> wire =
        trip(
            new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                new String(body, UTF_8)));
    if (wire.isPresent()) {
      if (wire.get().fate() == Fate.UNANSWERED) {
        forward(exchange, body);
      }
      wire.get().action().run();
      if (wire.get().fate() != Fate.DELAYED) {
        throw new IOException("drops the connection");
      }
    }
    HttpResponse<byte[]> answer = forward(exchange, body);
    exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
    exchange.getResponseBody().write(answer.body());
    exchange.close();
  }

  private HttpResponse<byte[]> forward(HttpExchange exchange, byte[] body) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(plane.url() + exchange.getRequestURI().toString()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
    for (String header : List.of("Accept", "Content-Type")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(header, List.of())
          .forEach(value -> request.header(header, value));
    }
    try {
      return upstream.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
