-- As in V1, every statement runs on H2 and PostgreSQL, and is safe to repeat.

-- One row for each address at which a hub was seen.
CREATE TABLE IF NOT EXISTS hcp_hubs (
  server     VARCHAR NOT NULL,
  -- The hub's key: what its clusters have after the @ in the other tables.
  management VARCHAR NOT NULL,
  hub_name   VARCHAR NOT NULL,
  uids       VARCHAR NOT NULL,
  revision   BIGINT  NOT NULL,
  seen_at    BIGINT  NOT NULL,
  PRIMARY KEY (server, management)
);
