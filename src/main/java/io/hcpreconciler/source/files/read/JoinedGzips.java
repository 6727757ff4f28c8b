package io.hcpreconciler.source.files.read;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/**
 * A gzip stream and any that {@code cat} has appended. By itself the JDK stops at a member's end if
 * a pipe has no more bytes ready, and says nothing of what follows the last member.
 */
final class JoinedGzips extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  JoinedGzips(InputStream packed) throws IOException {
    super(
        new FilterInputStream(packed) {
          @Override
          public int available() {
            return 1;
          }
        },
        1 << 16);
  }

  /** Call it once all is read. Zeros may follow, since some tars pad what they write to a pipe. */
  void requireEnd() throws IOException {
    int from = len - inf.getRemaining() + TRAILER_BYTES;
    for (int to = len; to >= 0; to = in.read(buf)) {
      for (int i = from; i < to; i++) {
        if (buf[i] != 0) {
          throw new IOException("the archive is damaged: what follows its end is no gzip");
        }
      }
      from = 0;
    }
  }
}
