package io.hcpreconciler.store;

import java.sql.Connection;
import java.sql.SQLException;

/** What differs between the places where state can be kept. */
sealed interface Engine extends AutoCloseable permits H2Folder, H2Memory, Postgres {
  String url();

  /** For messages. Never the URL, which may hold a password. */
  String description();

  /** As Spring Batch names its schema files. */
  default String platform() {
    return "h2";
  }

  /** The first connection, held until the end. Its failure is explained to the user. */
  Connection connect();

  /** Keeps other runs with these inputs out, where opening the database has not already. */
  default void claim(Connection held, String inputs) throws SQLException {}

  /** Keeps others from migrating until the transaction ends. */
  default void lockSchema(Connection held) throws SQLException {}

  /** Returns once all that is committed would survive a power cut. */
  default void sync(Connection held) throws SQLException {}

  default void beforeClose(Connection held) throws SQLException {}

  @Override
  default void close() {}
}
