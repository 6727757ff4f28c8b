package io.hcpreconciler.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kubeconfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * A TLS proxy on loopback in front of a real API server, which spoils the reads that a test picks.
 */
public final class FaultProxy implements AutoCloseable {
  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** A request as it arrived. */
  public record Seen(String uri, String authorization) {}

  /** What to do with a request. */
  public interface Fault {
    void handle(FaultProxy proxy, HttpExchange exchange) throws Exception;
  }

  private record Trap(Predicate<Seen> when, AtomicInteger times, Fault fault) {}

  private final ControlPlane plane;
  private final HttpClient upstream;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpsServer server;
  private final List<Trap> traps = new CopyOnWriteArrayList<>();
  private final List<Seen> seen = new CopyOnWriteArrayList<>();
  private final AtomicInteger sprung = new AtomicInteger();

  public FaultProxy(ControlPlane plane) throws IOException {
    this.plane = plane;
    upstream = HttpClient.newBuilder().sslContext(plane.pki().clientContext("proxied")).build();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    server.setHttpsConfigurator(new HttpsConfigurator(plane.pki().serverContext()));
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public URI url() {
    return URI.create("https://127.0.0.1:" + server.getAddress().getPort());
  }

  public Kubeconfig kubeconfig(String token) {
    return plane.administrator("proxied").at(url()).withToken(token);
  }

  /** Spoils the next {@code times} requests whose URI contains the text. */
  public FaultProxy on(String uriPart, int times, Fault fault) {
    return on(request -> request.uri().contains(uriPart), times, fault);
  }

  public FaultProxy always(String uriPart, Fault fault) {
    return on(uriPart, Integer.MAX_VALUE, fault);
  }

  public FaultProxy on(Predicate<Seen> when, int times, Fault fault) {
    traps.add(new Trap(when, new AtomicInteger(times), fault));
    return this;
  }

  public List<Seen> seen() {
    return List.copyOf(seen);
  }

  /** How many requests a fault has been given. */
  public int sprung() {
    return sprung.get();
  }

  public void reset() {
    traps.clear();
    seen.clear();
    sprung.set(0);
  }

  public static Fault status(int code, String... headers) {
    return (proxy, exchange) -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
      }
      String echo = exchange.getRequestHeaders().getFirst("Authorization");
      reply(
          exchange,
          code,
          ("{\"kind\":\"Status\",\"message\":\"injected for " + echo + "\"}").getBytes(UTF_8));
    };
  }

  public static Fault body(String text) {
    return (proxy, exchange) -> reply(exchange, 200, text.getBytes(UTF_8));
  }

  public static Fault silence() {
    return (proxy, exchange) -> new CountDownLatch(1).await();
  }

  /** Half of the real reply, and then a clean end. */
  public static Fault cutOff() {
    return (proxy, exchange) -> {
      byte[] whole = proxy.fetch(exchange).body();
      reply(exchange, 200, Arrays.copyOf(whole, whole.length / 2));
    };
  }

  /** The real reply, a byte every 50 ms. */
  public static Fault drip() {
    return (proxy, exchange) -> {
      byte[] whole = proxy.fetch(exchange).body();
      exchange.sendResponseHeaders(200, 0);
      for (byte each : whole) {
        exchange.getResponseBody().write(each);
        exchange.getResponseBody().flush();
        Thread.sleep(50);
      }
    };
  }

  public static Fault endless(String start, String repeated) {
    return (proxy, exchange) -> {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(start.getBytes(UTF_8));
      byte[] more = repeated.repeat(1000).getBytes(UTF_8);
      while (!Thread.interrupted()) {
        exchange.getResponseBody().write(more);
      }
    };
  }

  /** Does something, and then lets the request through. */
  public static Fault after(Callable<?> action) {
    return (proxy, exchange) -> {
      action.call();
      proxy.forward(exchange);
    };
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    Seen request =
        new Seen(
            exchange.getRequestURI().toString(),
            String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
    seen.add(request);
    try {
      Optional<Trap> trap =
          traps.stream()
              .filter(each -> each.when.test(request) && each.times.getAndDecrement() > 0)
              .findFirst();
      if (trap.isPresent()) {
        sprung.incrementAndGet();
        trap.get().fault.handle(this, exchange);
      } else {
        forward(exchange);
      }
      exchange.close();
    } catch (Exception e) {
      throw new IOException("drops the connection", e);
    }
  }

  private void forward(HttpExchange exchange) throws IOException, InterruptedException {
    HttpResponse<byte[]> real = fetch(exchange);
    reply(exchange, real.statusCode(), real.body());
  }

  private HttpResponse<byte[]> fetch(HttpExchange exchange)
      throws IOException, InterruptedException {
    return upstream.send(
        HttpRequest.newBuilder(URI.create(plane.url() + exchange.getRequestURI().toString()))
            .header(
                "Accept",
                exchange.getRequestHeaders().getOrDefault("Accept", List.of("*/*")).get(0))
            .build(),
        HttpResponse.BodyHandlers.ofByteArray());
  }

  private static void reply(HttpExchange exchange, int code, byte[] body) throws IOException {
    exchange.sendResponseHeaders(code, body.length);
    exchange.getResponseBody().write(body);
  }
}
