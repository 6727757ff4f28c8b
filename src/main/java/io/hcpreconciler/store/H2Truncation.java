package io.hcpreconciler.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;

/**
 * Tells a file that has been cut short from one that a crash left. H2 opens either at the newest
 * version that is whole, but a crash loses no version that was known to be on disk.
 *
 * @param record a file beside it, which holds the number of such a version
 */
record H2Truncation(Path file, FileChannel record) {
  private static final int BLOCK_BYTES = 4096;

  /** False if the database lacks something that it had. It is then left as it is. */
  boolean acceptIfWhole() throws IOException {
    long version = 0;
    long size = Files.exists(file) ? Files.size(file) : -1;
    if (size > 2 * BLOCK_BYTES) {
      boolean wasClosed = read(builder(), store -> store.getStoreHeader().containsKey("clean"));
      // In space that it reuses, H2 looks for the last commits only if it is told to search.
      MVStore.Builder searching = wasClosed ? builder() : builder().recoveryMode();
      Optional<Long> newest = read(searching, store -> versionIfWhole(store, size));
      if (newest.isEmpty()) {
        return false;
      } else if (!wasClosed) {
        // This names the newest version in the header, where the database then finds it.
        builder().recoveryMode().autoCommitDisabled().open().close();
      }
      version = newest.get();
      // What a killed run wrote may still be only in the system's cache.
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    } else if (size >= 0 && !recorded().equals(Optional.of(0L))) {
      // A first start records 0 before it creates the file.
      return false;
    }
    recordOnDisk(version);
    return true;
  }

  private MVStore.Builder builder() {
    return new MVStore.Builder().fileName(file.toString());
  }

  private static <T> T read(MVStore.Builder builder, IOFunction<MVStore, T> use)
      throws IOException {
    MVStore store = builder.readOnly().open();
    try {
      return use.apply(store);
    } finally {
      store.closeImmediately();
    }
  }

  private Optional<Long> versionIfWhole(MVStore store, long size) throws IOException {
    long version = store.getCurrentVersion();
    return version < expectedVersion(store.getStoreHeader()) || size < usedBytes(store)
        ? Optional.empty()
        : Optional.of(version);
  }

  void recordOnDisk(long version) throws IOException {
    record.write(US_ASCII.encode("%-19s\n".formatted(version)), 0);
    record.force(false);
  }

  /**
   * The header of a file that was closed names its last version. After a power cut it may name one
   * that never reached the disk, so there the record counts, if the file came with one.
   */
  private long expectedVersion(Map<String, Object> header) throws IOException {
    long named = DataUtils.readHexLong(header, "version", 0);
    return header.containsKey("clean") ? named : recorded().orElse(named);
  }

  /** H2 reuses space, so the end of the file may hold old rows that the newest version needs. */
  private static long usedBytes(MVStore store) {
    return store.getLayoutMap().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(DataUtils.LAYOUT_CHUNK))
        .map(entry -> DataUtils.parseMap(entry.getValue()))
        .filter(chunk -> DataUtils.readHexLong(chunk, "livePages", 1) > 0)
        .mapToLong(
            chunk ->
                DataUtils.readHexLong(chunk, "block", 0) + DataUtils.readHexLong(chunk, "len", 0))
        .map(blocks -> blocks * BLOCK_BYTES)
        .max()
        .orElse(0);
  }

  private Optional<Long> recorded() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(20);
    record.read(bytes, 0);
    return Optional.ofNullable(Longs.tryParse(US_ASCII.decode(bytes.flip()).toString().strip()));
  }
}
