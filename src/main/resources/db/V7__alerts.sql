-- The alerts that fire, and those whose end is still being sent to Alertmanager.
CREATE TABLE IF NOT EXISTS hcp_alerts (
  id    VARCHAR PRIMARY KEY,
  alert VARCHAR NOT NULL
);
