package io.hcpreconciler.source.files.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;

/** What a stream holds, going by its first bytes: a pipe has no extension. */
enum ContentType {
  TEXT,
  GZIP,
  TAR,
  ZIP,
  OTHER_ARCHIVE;

  private static final int TAR_MAGIC_AT = 257;
  private static final int HEAD = TAR_MAGIC_AT + 6;

  /** Leaves the stream, which must support marks, where it was. */
  static ContentType of(InputStream in) throws IOException {
    in.mark(HEAD);
    String head = HexFormat.of().formatHex(in.readNBytes(HEAD));
    in.reset();
    if (head.startsWith("1f8b")) {
      return GZIP;
    }
    if (head.startsWith("504b0304") || head.startsWith("504b0506")) {
      return ZIP;
    }
    // "ustar", in a header whose name is padded with zeros.
    if (head.startsWith("7573746172", 2 * TAR_MAGIC_AT) && head.contains("0000")) {
      return TAR;
    }
    // xz, zstd, 7z and bzip2.
    return head.matches("(fd377a585a|28b52ffd|377abcaf|425a683.314159).*") ? OTHER_ARCHIVE : TEXT;
  }
}
