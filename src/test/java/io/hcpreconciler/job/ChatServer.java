package io.hcpreconciler.job;

import com.sun.net.httpserver.HttpServer;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An incoming webhook on loopback, which keeps the messages that it accepts. */
public final class ChatServer implements AutoCloseable {
  private final List<String> posted = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private volatile int status = 200;

  public ChatServer() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          String text = Json.mapper().readTree(exchange.getRequestBody()).path("text").asString();
          if (status == 200) {
            posted.add(text);
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook-secret";
  }

  public void answer(int code) {
    status = code;
  }

  public List<String> messages() {
    return List.copyOf(posted);
  }

  /** The first line of each message. */
  public List<String> headlines() {
    return posted.stream().map(text -> text.lines().findFirst().orElseThrow()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
