package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * An HTTP proxy on loopback that connects every caller to one server, whatever name it asks for.
 */
public final class Tunnel implements AutoCloseable {
  private final ServerSocket listener;
  private final int target;
  private final String password;
  private final List<String> requests = new CopyOnWriteArrayList<>();

  private final Queue<Break> breaks = new ConcurrentLinkedQueue<>();
  private final AtomicLong delivered = new AtomicLong();

  /** A connection that carries only so many of the server's bytes, and then drops or is silent. */
  public record Break(long afterBytes, boolean drops) {}

  public Tunnel(URI server) throws IOException {
    this(server, "");
  }

  /** Answers 407 to a caller without this {@code user:password}. */
  public Tunnel(URI server, String login) throws IOException {
    password = Base64.getEncoder().encodeToString(login.getBytes(ISO_8859_1));
    listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    target = server.getPort();
    Scratch.daemon("tunnel", this::accept).start();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  /** The head of each CONNECT request. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** Breaks the next connections, one each, and leaves those after them whole. */
  public void next(List<Break> inTurn) {
    breaks.clear();
    breaks.addAll(inTurn);
    requests.clear();
  }

  /** The bytes that have come from the server. */
  public long delivered() {
    return delivered.get();
  }

  /** The same login, for a server of this name that only the tunnel leads to. */
  public String kubeconfig(Kubeconfig login, String server) {
    return login
        .at(URI.create(server))
        .text()
        .replace(
            "    server:",
            "    proxy-url: " + url() + "\n    tls-server-name: localhost\n    server:");
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() {
    try {
      while (true) {
        Socket caller = listener.accept();
        Scratch.daemon("tunnel-up", () -> serve(caller)).start();
      }
    } catch (IOException e) {
      // Closed.
    }
  }

  private void serve(Socket caller) {
    try (caller;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      String head = head(caller.getInputStream());
      requests.add(head);
      if (!password.isEmpty() && !head.contains("Proxy-Authorization: Basic " + password + "\r")) {
        String refusal = "HTTP/1.1 407 Who?\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
        caller.getOutputStream().write(refusal.getBytes(ISO_8859_1));
        return;
      }
      caller.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
      Break fault = Objects.requireNonNullElse(breaks.poll(), new Break(Long.MAX_VALUE, true));
      caller.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      Scratch.daemon("tunnel-down", () -> deliver(server, caller, fault)).start();
      caller.getInputStream().transferTo(server.getOutputStream());
    } catch (IOException e) {
      // The caller sees the connection drop.
    }
  }

  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (head.append((char) next).indexOf("\r\n\r\n") >= 0) {
        break;
      }
    }
    return head.toString();
  }

  private void deliver(Socket server, Socket caller, Break fault) {
    try (caller) {
      InputStream replies = server.getInputStream();
      ByteStreams.limit(replies, fault.afterBytes)
          .transferTo(
              new ProxyOutputStream(caller.getOutputStream()) {
                @Override
                protected void beforeWrite(int bytes) {
                  delivered.addAndGet(bytes);
                }
              });
      if (!fault.drops) {
        replies.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException e) {
      // One side has hung up.
    }
  }
}
