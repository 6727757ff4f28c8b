package io.hcpreconciler.source.files.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** What a stream holds, going by its first bytes: a pipe has no extension. */
enum ContentType {
  TEXT,
  GZIP,
  TAR,
  ZIP,
  OTHER_ARCHIVE;

  /** Leaves the stream, which must support marks, where it was. */
  static ContentType of(InputStream in) throws IOException {
    // From a copy, since the library reports a failed read as it does a format that it does not
    // know.
    in.mark(TarConstants.DEFAULT_RCDSIZE);
    InputStream head = new ByteArrayInputStream(in.readNBytes(TarConstants.DEFAULT_RCDSIZE));
    in.reset();
    try {
      return switch (ArchiveStreamFactory.detect(head)) {
        case ArchiveStreamFactory.TAR -> TAR;
        case ArchiveStreamFactory.ZIP -> ZIP;
        default -> OTHER_ARCHIVE;
      };
    } catch (ArchiveException noArchive) {
      try {
        return CompressorStreamFactory.detect(head).equals(CompressorStreamFactory.GZIP)
            ? GZIP
            : OTHER_ARCHIVE;
      } catch (CompressorException notCompressed) {
        return TEXT;
      }
    }
  }
}
