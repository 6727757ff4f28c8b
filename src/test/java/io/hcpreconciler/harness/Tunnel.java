package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An HTTP proxy on loopback that connects every caller to one server, whatever name it asks for.
 */
public final class Tunnel implements AutoCloseable {
  private final ServerSocket listener;
  private final int target;
  private final String password;
  private final List<String> requests = new CopyOnWriteArrayList<>();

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
      Scratch.daemon("tunnel-down", () -> copy(server, caller)).start();
      copy(caller, server);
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

  private static void copy(Socket from, Socket to) {
    try (to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // One side has hung up.
    }
  }
}
