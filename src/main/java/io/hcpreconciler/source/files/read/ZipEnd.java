package io.hcpreconciler.source.files.read;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Watches a zip for its closing record. Without it, a cut between entries goes unnoticed, and so
 * does a zip that was appended, of which the JDK reads only one.
 */
final class ZipEnd extends FilterInputStream {
  private static final int SIGNATURE = 0x504b0506;
  private static final int ZIP64_LOCATOR = 0x504b0607;
  private static final int LOCATOR_BYTES = 20;

  /** The index's size and then its offset end this far into the record. */
  private static final int SIZE_END = 16;

  private static final int OFFSET_END = 20;
  private static final int LONGEST_TAIL = LOCATOR_BYTES + 22 + 0xffff;

  private long position;
  private int lastFour;
  private long recordAt = -1;
  private long locatorAt = -1;
  private long indexEnd;

  ZipEnd(InputStream in) {
    super(in);
  }

  static void require(Path zip) throws IOException {
    try (ZipEnd end = new ZipEnd(Files.newInputStream(zip))) {
      end.position = end.in.skip(Math.max(0, Files.size(zip) - LONGEST_TAIL));
      end.require();
    }
  }

  /** Reads what is left. */
  void require() throws IOException {
    transferTo(OutputStream.nullOutputStream());
    if (recordAt < 0) {
      throw new EOFException();
    }
    if (locatorAt != recordAt - LOCATOR_BYTES && indexEnd < recordAt) {
      throw new IOException("it is several zips in one file; give them one by one");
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
      position++;
      if (lastFour == SIGNATURE) {
        recordAt = position - Integer.BYTES;
        indexEnd = 0;
      } else if (lastFour == ZIP64_LOCATOR) {
        locatorAt = position - Integer.BYTES;
      } else if (position - recordAt == SIZE_END || position - recordAt == OFFSET_END) {
        indexEnd += Integer.toUnsignedLong(Integer.reverseBytes(lastFour));
      }
    }
    return read;
  }
}
