package io.hcpreconciler.harness;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A real Alertmanager, and the webhook that it notifies. */
public final class Alertmanager implements AutoCloseable {
  private final List<JsonNode> notifications = new CopyOnWriteArrayList<>();
  private final HttpServer receiver =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final Monitoring server;

  public Alertmanager() throws IOException {
    server = Monitoring.alertmanager("http://127.0.0.1:" + receiver.getAddress().getPort());
    receiver.createContext(
        "/",
        exchange -> {
          notifications.add(Manifests.JSON.readTree(exchange.getRequestBody()));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    receiver.start();
  }

  public String url() {
    return server.url();
  }

  /** The alerts that fire there now. */
  public JsonNode active() {
    return Manifests.JSON.readTree(server.get("/api/v2/alerts"));
  }

  /** All that the webhook has been sent, once that is at least so many. */
  public List<JsonNode> awaitNotifications(int count) {
    Wait.until(count + " notifications have come", () -> notifications.size() >= count);
    return List.copyOf(notifications);
  }

  @Override
  public void close() {
    server.close();
    receiver.stop(0);
  }
}
