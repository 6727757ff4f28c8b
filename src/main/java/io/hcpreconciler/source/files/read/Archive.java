package io.hcpreconciler.source.files.read;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/**
 * Streams the manifests and logs of one archive. An entry's name is only ever text, never a path on
 * disk.
 */
final class Archive {
  private static final int MAX_ENTRIES = 500_000;
  private static final int MAX_NAME_CHARS = 1024;
  private static final long MAX_HEADER_BYTES = 1 << 20;
  private static final long MAX_RATIO = 200;
  private static final long FREE_MANIFEST_BYTES = 32 << 20;
  private static final long FREE_BYTES = 4L << 30;
  private static final String TOO_MANY_MANIFESTS =
      "its manifests expand to more than 32 MiB and 200 times its size, which is the limit";
  private static final String TOO_LARGE =
      "it expands to more than 4 GiB and 200 times its size, which is the limit";

  /** Takes each manifest. */
  interface Visitor {
    void read(InputFile entry, InputStream bytes, long size) throws IOException;
  }

  /** Opens an entry only if it is wanted. */
  private interface Opener {
    InputStream open() throws IOException;
  }

  private final InputFile file;
  private final LimitedStream packed;
  private final long packedSize;
  private final PathFilter selection;
  private final LogFiles logs;
  private final Visitor visitor;
  private final Consumer<InputFile> repeated;
  private final Map<String, Long> checksums = new HashMap<>();
  private int entries;
  private long manifestBytes;
  private long paddingBytes;
  private long headerEnd = Long.MAX_VALUE;

  /** The size is 0 for a pipe. {@code repeated} takes a name that comes again with other bytes. */
  Archive(
      InputFile file,
      InputStream bytes,
      long size,
      PathFilter selection,
      LogFiles logs,
      Visitor visitor,
      Consumer<InputFile> repeated) {
    this.file = file;
    this.packed = new LimitedStream(bytes, () -> Long.MAX_VALUE, "");
    this.packedSize = size;
    this.selection = selection;
    this.logs = logs;
    this.visitor = visitor;
    this.repeated = repeated;
    selection.walks(file.inside());
  }

  /**
   * {@code path} is null for a pipe. A library's own words may quote the archive, and are dropped.
   */
  void read(ContentType type, @Nullable Path path) throws IOException {
    try {
      if (type == ContentType.GZIP) {
        readGzip();
      } else if (type == ContentType.TAR) {
        readTar(new BufferedInputStream(packed));
      } else if (type != ContentType.ZIP) {
        throw new IOException("only tar, tar.gz and zip archives are read; unpack this one first");
      } else if (path == null) {
        readZip();
      } else {
        readZip(path);
      }
    } catch (EOFException e) {
      throw new IOException("the archive ends too early, so it may be cut off");
    } catch (ZipException e) {
      throw new IOException("the archive is damaged: " + e.getMessage());
    } catch (IOException | IllegalArgumentException e) {
      throw e instanceof IOException plain && e.getCause() == null
          ? plain
          : new IOException("the archive is damaged");
    }
  }

  private void readGzip() throws IOException {
    try (JoinedGzips gzip = new JoinedGzips(packed)) {
      InputStream plain = new BufferedInputStream(gzip);
      if (ContentType.of(plain) == ContentType.TAR) {
        readTar(plain);
      } else {
        readManifest(file, plain, 0);
      }
      // Only the end of the stream holds the checksum that would show damage.
      expanded(plain).transferTo(OutputStream.nullOutputStream());
      gzip.requireEnd();
    }
  }

  /** By its index, so that only the logs that are chosen are inflated. */
  private void readZip(Path path) throws IOException {
    try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
      ZipEnd.require(path);
      for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
        ZipEntry entry = all.nextElement();
        offer(entry.getName(), entry.getSize(), () -> zip.getInputStream(entry));
        logAt(entry.getName()).ifPresent(log -> logs.addZipped(log, path, entry));
      }
    }
  }

  private void readZip() throws IOException {
    ZipEnd end = new ZipEnd(packed);
    try (ZipInputStream zip = new ZipInputStream(end, StandardCharsets.ISO_8859_1)) {
      LimitedStream expanded = expanded(zip);
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        offer(entry.getName(), entry.getSize(), () -> expanded);
        Optional<LogPath> log = logAt(entry.getName());
        if (log.isPresent()) {
          passLog(log.get(), zip, Math.max(0, entry.getSize()));
        }
        expanded.transferTo(OutputStream.nullOutputStream());
      }
      end.require();
    }
  }

  private void readTar(InputStream plain) throws IOException {
    // The library holds a long name or an extended header in memory, whatever its size.
    LimitedStream headers =
        new LimitedStream(plain, () -> headerEnd, "a tar header is over 1 MiB, which is the limit");
    JoinedTars.Padding padding =
        () -> {
          headerEnd += TarConstants.DEFAULT_RCDSIZE;
          paddingBytes += TarConstants.DEFAULT_RCDSIZE;
          if (paddingBytes > allowed(FREE_BYTES)) {
            throw new IOException(TOO_LARGE);
          }
        };
    try (JoinedTars tar = new JoinedTars(headers, padding)) {
      LimitedStream expanded = expanded(tar);
      byte[] dropped = new byte[1 << 16];
      while (true) {
        headerEnd = headers.count() + MAX_HEADER_BYTES;
        TarArchiveEntry entry = tar.next();
        headerEnd = Long.MAX_VALUE;
        if (entry == null) {
          return;
        }
        boolean isFile = entry.isFile() && !entry.isSymbolicLink() && !entry.isLink();
        String name = entry.getName() + (isFile ? "" : "/");
        Optional<LogPath> log = logAt(name);
        expanded.expect(log.isPresent() ? 0 : entry.getRealSize());
        offer(name, entry.getRealSize(), () -> expanded);
        if (log.isPresent()) {
          passLog(log.get(), tar, entry.getRealSize());
        }
        while (expanded.read(dropped, 0, dropped.length) > 0) {
          // A tar has no index: the way to the next entry leads through this one.
        }
      }
    }
  }

  private void offer(String name, long size, Opener opener) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("it has more than 500,000 entries, which is the limit");
    }
    if (name.length() > MAX_NAME_CHARS) {
      throw new IOException("an entry's name is over 1,024 characters, which is the limit");
    }
    String relative = relative(name);
    InputFile root = file.inside();
    if (selection.readsFile(root, relative) && isReached(relative)) {
      try (InputStream bytes = opener.open()) {
        CheckedInputStream checked = new CheckedInputStream(bytes, new CRC32());
        readManifest(root.child(relative), checked, Math.max(0, size));
        expanded(checked).transferTo(OutputStream.nullOutputStream());
        long checksum = checked.getChecksum().getValue();
        Long first = checksums.putIfAbsent(relative, checksum);
        if (first != null && first != checksum) {
          repeated.accept(root.child(relative));
        }
      }
    }
  }

  /** Windows PowerShell writes backslashes into a zip. */
  private static String relative(String name) {
    return name.replace('\\', '/').replaceFirst("^(?:\\.{0,2}/)++", "");
  }

  private boolean isReached(String relative) {
    return InputFile.upwards(InputFile.parent(relative)).stream()
        .allMatch(folder -> folder.isEmpty() || selection.entersFolder(file.inside(), folder));
  }

  private Optional<LogPath> logAt(String name) {
    return name.length() > MAX_NAME_CHARS
        ? Optional.empty()
        : selection.logAt(file.inside(), relative(name)).filter(any -> isReached(relative(name)));
  }

  /**
   * A log counts towards no limit, or one talkative container would cost every cluster its report.
   * It takes no memory, and time only in proportion to the archive's size.
   */
  private void passLog(LogPath log, InputStream bytes, long size) throws IOException {
    logs.addPassing(log, bytes, size);
    bytes.transferTo(OutputStream.nullOutputStream());
  }

  private void readManifest(InputFile entry, InputStream bytes, long size) throws IOException {
    LimitedStream meter =
        new LimitedStream(
            bytes, () -> allowed(FREE_MANIFEST_BYTES) - manifestBytes, TOO_MANY_MANIFESTS);
    meter.expect(size);
    visitor.read(entry, meter, size);
    manifestBytes += meter.count();
  }

  private LimitedStream expanded(InputStream plain) {
    return new LimitedStream(plain, () -> allowed(FREE_BYTES), TOO_LARGE);
  }

  private long allowed(long free) {
    return Math.max(free, MAX_RATIO * Math.max(packedSize, packed.count()));
  }
}
