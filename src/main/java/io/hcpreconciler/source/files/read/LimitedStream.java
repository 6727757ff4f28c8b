package io.hcpreconciler.source.files.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/** Counts the bytes of a stream, fails past a limit, and leaves closing it to its owner. */
final class LimitedStream extends ProxyInputStream {
  private final LongSupplier limit;
  private final String refusal;
  private long count;

  LimitedStream(InputStream in, LongSupplier limit, String refusal) {
    super(in);
    this.limit = limit;
    this.refusal = refusal;
  }

  long count() {
    return count;
  }

  /** Refuses at once what is announced to be too long. */
  void expect(long more) throws IOException {
    if (more > limit.getAsLong() - count) {
      throw new IOException(refusal);
    }
  }

  @Override
  protected void afterRead(int read) throws IOException {
    add(Math.max(0, read));
  }

  @Override
  public long skip(long wanted) throws IOException {
    long skipped = in.skip(wanted);
    add(skipped);
    return skipped;
  }

  @Override
  public boolean markSupported() {
    return false;
  }

  @Override
  public void close() {}

  private void add(long more) throws IOException {
    expect(more);
    count += more;
  }
}
