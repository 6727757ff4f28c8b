package io.hcpreconciler.store;

import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.support.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The table of alerts, which all runs with this state share. */
public final class StoredAlerts {
  private final JdbcClient jdbc;

  public StoredAlerts(Database database) {
    this.jdbc = database.jdbc();
  }

  public List<Alert> all() {
    return jdbc.sql("SELECT alert FROM hcp_alerts ORDER BY id")
        .query((row, number) -> Json.mapper().readValue(row.getString(1), Alert.class))
        .list();
  }

  /** Call it within {@link Database#exclusively}. */
  public void update(UnaryOperator<List<Alert>> change) {
    List<Alert> before = all();
    Map<String, Alert> left = new HashMap<>();
    before.forEach(alert -> left.put(alert.id(), alert));
    for (Alert alert : change.apply(before)) {
      Alert was = left.remove(alert.id());
      if (!alert.equals(was)) {
        jdbc.sql(
                was == null
                    ? "INSERT INTO hcp_alerts (alert, id) VALUES (?, ?)"
                    : "UPDATE hcp_alerts SET alert = ? WHERE id = ?")
            .params(Json.mapper().writeValueAsString(alert), alert.id())
            .update();
      }
    }
    left.keySet().forEach(id -> jdbc.sql("DELETE FROM hcp_alerts WHERE id = ?").param(id).update());
  }
}
