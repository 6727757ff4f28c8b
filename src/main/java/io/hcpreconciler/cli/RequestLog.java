package io.hcpreconciler.cli;

import io.hcpreconciler.kube.ApiClient;
import java.io.PrintWriter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Prints every API request, as {@code kubectl -v=6} does. */
final class RequestLog extends Handler {
  /** Held here because a logger that nobody holds forgets its level. */
  private static final Logger REQUESTS = Logger.getLogger(ApiClient.REQUEST_LOG);

  private final PrintWriter out;

  private RequestLog(PrintWriter out) {
    this.out = out;
  }

  static void printTo(PrintWriter out) {
    REQUESTS.setLevel(Level.FINE);
    REQUESTS.addHandler(new RequestLog(out));
  }

  @Override
  public void publish(LogRecord entry) {
    out.println("request " + entry.getMessage());
  }

  @Override
  public void flush() {
    out.flush();
  }

  @Override
  public void close() {}
}
