package io.hcpreconciler.source.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** A tar and any that {@code cat} has appended: records of zeros end one, but not the stream. */
final class JoinedTars extends TarArchiveInputStream {
  /** Told of each record of zeros, so that it can limit them. */
  interface Padding {
    void passed() throws IOException;
  }

  private final LimitedStream bytes;
  private final Padding padding;
  private boolean followsAnEnd;

  JoinedTars(LimitedStream bytes, Padding padding) {
    super(bytes, UTF_8.name());
    this.bytes = bytes;
    this.padding = padding;
  }

  /** Null at the end. The library would take a cut between two entries for the end too. */
  @Nullable TarArchiveEntry next() throws IOException {
    followsAnEnd = false;
    TarArchiveEntry entry = getNextEntry();
    if (entry == null && (!followsAnEnd || bytes.count() % TarConstants.DEFAULT_RCDSIZE != 0)) {
      throw new EOFException();
    }
    if (entry != null && followsAnEnd && !entry.isCheckSumOK()) {
      throw new IOException("the archive is damaged: what follows its end is no tar");
    }
    return entry;
  }

  @Override
  protected byte @Nullable [] readRecord() throws IOException {
    byte[] record = super.readRecord();
    while (record != null && isEOFRecord(record)) {
      followsAnEnd = true;
      padding.passed();
      record = super.readRecord();
    }
    return record;
  }
}
