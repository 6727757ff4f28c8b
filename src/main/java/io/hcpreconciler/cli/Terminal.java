package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.job.Progress;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * The streams of the process. Results go to {@code out}; progress and messages to {@code err}.
 *
 * @param ansi colour for {@code out}
 * @param showsProgress whether somebody is watching {@code err}
 */
record Terminal(InputStream in, PrintWriter out, PrintWriter err, Ansi ansi, boolean showsProgress)
    implements Progress {
  private static final int BAR = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  /** Java cannot tell which stream is a terminal, so the launcher says. */
  static Terminal ofProcess(Map<String, String> environment) {
    String terminals = System.getProperty("hcp.terminal", "");
    boolean capable = !"dumb".equals(environment.get("TERM"));
    boolean colour =
        capable && terminals.contains("out") && environment.getOrDefault("NO_COLOR", "").isEmpty();
    return new Terminal(
        System.in,
        new PrintWriter(new StandardOutput(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        new Ansi(colour),
        capable && terminals.contains("err"));
  }

  @Override
  public void checked(int done, int total) {
    if (showsProgress) {
      int filled = BAR * done / total;
      err.print(
          CLEAR_LINE
              + (done == total
                  ? ""
                  : "["
                      + "#".repeat(filled)
                      + ".".repeat(BAR - filled)
                      + "] "
                      + done
                      + " of "
                      + total
                      + " clusters"));
      err.flush();
    }
  }

  @Override
  public void note(String message) {
    err.println(
        (showsProgress ? CLEAR_LINE : "")
            + "hcp-reconciler: "
            + SafeText.oneLine(SafeText.withoutCredentials(message)));
  }
}
