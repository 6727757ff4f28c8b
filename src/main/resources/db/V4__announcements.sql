-- Version 3 is Spring Batch's own script: see Migrations. As in V1, every statement runs on H2
-- and PostgreSQL, and is safe to repeat.

-- Until then, retention does not abandon an interrupted run.
ALTER TABLE runs ADD COLUMN IF NOT EXISTS kept_until BIGINT;

-- Whether the webhook has told of the finding, and a JSON list of the events that it has yet to
-- tell. The row of a cured finding stays until its cure is told.
ALTER TABLE open_findings ADD COLUMN IF NOT EXISTS announced BOOLEAN DEFAULT TRUE NOT NULL;

ALTER TABLE open_findings ADD COLUMN IF NOT EXISTS due VARCHAR DEFAULT '[]' NOT NULL;

-- What is open already counts as told, but for the two kinds that never were.
UPDATE open_findings SET announced = FALSE WHERE symptom OR notice LIKE '%"severity":"info"%';
