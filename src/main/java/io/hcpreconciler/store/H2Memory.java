package io.hcpreconciler.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.Driver;

/** State that ends with the run, so that checks of files can run side by side. */
record H2Memory(String url) implements Engine {
  private static final AtomicInteger COUNT = new AtomicInteger();

  H2Memory() {
    this("jdbc:h2:mem:run" + COUNT.incrementAndGet() + ";DB_CLOSE_ON_EXIT=FALSE");
  }

  @Override
  public String description() {
    return "the temporary state";
  }

  @Override
  public Connection connect() {
    try {
      return Driver.load().connect(url, new Properties());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
