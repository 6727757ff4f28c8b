package io.hcpreconciler.cli;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Fails when output is lost, but not when a reader such as {@code head} has had enough. */
final class StandardOutput extends ProxyOutputStream {
  StandardOutput(OutputStream stream) {
    super(stream);
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    // Java gives no errno.
    if (!"Broken pipe".equals(e.getMessage())) {
      throw e;
    }
  }
}
