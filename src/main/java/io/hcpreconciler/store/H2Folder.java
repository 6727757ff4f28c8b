package io.hcpreconciler.store;

import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import io.hcpreconciler.support.StateLocked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.commons.io.function.IORunnable;
import org.h2.Driver;
import org.h2.api.ErrorCode;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** State in a folder. Whoever holds the folder's lock is the only run. */
final class H2Folder implements Engine {
  private static final long COMPACT_ABOVE_BYTES = 1 << 20;
  private static final String NOT_OURS = ", or is not ours";

  private final Path folder;
  private final Path file;
  private final FileChannel lock;
  private final H2Truncation truncation;

  /**
   * Exists until the file has been rewritten, so that a run that is killed leaves it to the next.
   */
  private final Path compactionDue;

  H2Folder(Path given) {
    folder = given.toAbsolutePath().normalize();
    file = folder.resolve("state.mv.db");
    compactionDue = folder.resolve("compaction-due");
    // The path goes into a JDBC URL, where ';' would start a setting and '\' is a separator.
    if (folder.toString().matches("(?s).*[;\\\\].*")) {
      throw new BadInput(
          "the state folder " + given + " has ';' or '\\' in its path, which H2 cannot open");
    }
    try {
      Files.createDirectories(folder);
      lock =
          FileChannel.open(
              folder.resolve("lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new BadInput("cannot use the state folder " + given + ": " + Failures.describe(e), e);
    }
    if (!tryLock()) {
      close();
      throw locked();
    }
    truncation = new H2Truncation(file, lock);
  }

  /** H2 delays writes after a commit unless told not to, and kill -9 would lose them. */
  @Override
  public String url() {
    return "jdbc:h2:file:"
        + folder.resolve("state")
        + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;TRACE_LEVEL_SYSTEM_OUT=0;LOCK_TIMEOUT=60000;MAX_COMPACT_TIME=0";
  }

  @Override
  public String description() {
    return "the state database " + file;
  }

  @Override
  public Connection connect() {
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new BadInput(description() + " is not writable");
    }
    try {
      if (!truncation.acceptIfWhole()) {
        throw corrupt(": it has been cut short", null);
      }
      return Driver.load().connect(url(), new Properties());
    } catch (IOException e) {
      throw new RunFailure("cannot open " + description() + ": " + Failures.describe(e), e);
    } catch (MVStoreException e) {
      throw e.getErrorCode() == DataUtils.ERROR_FILE_LOCKED ? locked() : corrupt(NOT_OURS, e);
    } catch (SQLException e) {
      if (e.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1) {
        throw locked();
      }
      String cause = Failures.describe(e);
      if (cause.contains("No space left")
          || cause.contains("quota")
          || cause.contains("File too large")) {
        throw new RunFailure("cannot open " + description() + ": " + cause, e);
      }
      throw corrupt(NOT_OURS, e);
    }
  }

  @Override
  public void sync(JdbcClient held) {
    long version =
        held.sql(
                "SELECT setting_value FROM information_schema.settings WHERE setting_name = 'info.CURRENT_VERSION'")
            .query(Long.class)
            .single();
    held.sql("CHECKPOINT SYNC").update();
    write(() -> truncation.recordOnDisk(version));
  }

  @Override
  public void eraseOldRows() {
    write(
        () ->
            Files.write(
                compactionDue, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.SYNC));
  }

  /** Every commit appends to the file. Compacting writes a new one and renames it into place. */
  @Override
  public void beforeClose(JdbcClient held) {
    sync(held);
    if (file.toFile().length() > COMPACT_ABOVE_BYTES || Files.exists(compactionDue)) {
      held.sql("SHUTDOWN COMPACT").update();
      write(() -> Files.deleteIfExists(compactionDue));
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean tryLock() {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      throw new BadInput("the state folder " + folder + " is on a volume without file locks", e);
    }
  }

  /** Fails as a write to the database would. */
  private static void write(IORunnable write) {
    try {
      write.run();
    } catch (IOException e) {
      throw new DataAccessResourceFailureException(Failures.describe(e), e);
    }
  }

  private BadInput corrupt(String how, @Nullable Exception cause) {
    String message =
        "%s is corrupt%s. It was left as it is; restore the folder from a backup, or move the file away to start a new history"
            .formatted(description(), how);
    return cause == null ? new BadInput(message) : new BadInput(message, cause);
  }

  private StateLocked locked() {
    return new StateLocked(
        "the state in " + folder + " is locked by another run; try again when it ends");
  }
}
