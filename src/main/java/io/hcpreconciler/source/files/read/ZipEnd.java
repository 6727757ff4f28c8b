package io.hcpreconciler.source.files.read;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Watches a piped zip for its closing record. Without it, a cut between entries goes unnoticed. */
final class ZipEnd extends FilterInputStream {
  private static final int SIGNATURE = 0x504b0506;

  private int lastFour;
  private boolean seen;

  ZipEnd(InputStream in) {
    super(in);
  }

  /** Reads what is left. */
  void require() throws IOException {
    transferTo(OutputStream.nullOutputStream());
    if (!seen) {
      throw new EOFException();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int read = in.read(into, offset, length);
    for (int i = 0; i < read; i++) {
      lastFour = (lastFour << 8) | (into[offset + i] & 0xff);
      seen |= lastFour == SIGNATURE;
    }
    return read;
  }
}
