package io.hcpreconciler.store;

import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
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
import org.h2.Driver;
import org.h2.api.ErrorCode;
import org.springframework.jdbc.core.simple.JdbcClient;

/** State in a folder. Whoever holds the folder's lock is the only run. */
final class H2Folder implements Engine {
  private static final long COMPACT_ABOVE_BYTES = 1 << 20;

  private final Path folder;
  private final Path file;
  private final FileChannel lock;

  H2Folder(Path given) {
    folder = given.toAbsolutePath().normalize();
    file = folder.resolve("state.mv.db");
    // The path goes into a JDBC URL, where ';' would start a setting and '\' is a separator.
    if (folder.toString().matches("(?s).*[;\\\\].*")) {
      throw new BadInput(
          "the state folder " + given + " has ';' or '\\' in its path, which H2 cannot open");
    }
    try {
      Files.createDirectories(folder);
      lock =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new BadInput("cannot use the state folder " + given + ": " + Failures.describe(e), e);
    }
    if (!tryLock()) {
      close();
      throw locked();
    }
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
      return Driver.load().connect(url(), new Properties());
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
      throw new BadInput(
          description()
              + " is corrupt, or is not ours. It was left as it is; move it away to start a new history",
          e);
    }
  }

  @Override
  public void sync(JdbcClient held) {
    held.sql("CHECKPOINT SYNC").update();
  }

  /** Every commit appends to the file. Compacting writes a new one and renames it into place. */
  @Override
  public void beforeClose(JdbcClient held) {
    if (file.toFile().length() > COMPACT_ABOVE_BYTES) {
      held.sql("SHUTDOWN COMPACT").update();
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

  private RunFailure locked() {
    return new RunFailure(
        "the state in " + folder + " is locked by another run; try again when it ends");
  }
}
