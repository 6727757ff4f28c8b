package io.hcpreconciler.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves logs on loopback in the place of a plane's kubelets, to its real API server. */
public final class LogServer implements AutoCloseable {
  static final String TIME = "2026-01-05T03:00:00.000000000Z ";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpsServer server;
  private final Map<String, HttpHandler> answers = new ConcurrentHashMap<>();
  private final List<String> asked = new CopyOnWriteArrayList<>();

  public LogServer(ControlPlane plane) throws IOException {
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    server.setHttpsConfigurator(new HttpsConfigurator(plane.pki().serverContext()));
    server.setExecutor(threads);
    server.createContext("/containerLogs/", this::handle);
    server.start();
    String status =
        "{addresses: [{type: InternalIP, address: 127.0.0.1}], daemonEndpoints: {kubeletEndpoint: {Port: %d}}}"
            .formatted(server.getAddress().getPort());
    plane.list(Kind.NODE, "").forEach(node -> plane.patchStatus(node, status));
  }

  /** For those whose NAMESPACE/POD/CONTAINER?QUERY has the text. Any other says what it is. */
  public void on(String part, HttpHandler answer) {
    answers.put(part, answer);
  }

  List<String> asked() {
    return List.copyOf(asked);
  }

  void reset() {
    answers.clear();
    asked.clear();
  }

  public static HttpHandler reply(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    };
  }

  static HttpHandler endless(String repeated) {
    return exchange -> {
      exchange.sendResponseHeaders(200, 0);
      byte[] more = repeated.repeat(10_000).getBytes(UTF_8);
      while (!Thread.interrupted()) {
        exchange.getResponseBody().write(more);
      }
    };
  }

  static HttpHandler silence() {
    return exchange -> {
      try {
        Thread.currentThread().join();
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    };
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String log = exchange.getRequestURI().toString().substring("/containerLogs/".length());
    asked.add(log);
    answers.entrySet().stream()
        .filter(each -> log.contains(each.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(reply(200, TIME + "this is " + log + "\n"))
        .handle(exchange);
    exchange.close();
  }
}
