package io.hcpreconciler.config;

import io.hcpreconciler.snapshot.Snapshots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;

/** Loads configuration files for tests. */
public final class Configs {
  private Configs() {}

  /** {@code body} begins on line 2 of config.yaml. The wall clock stands at the snapshots' now. */
  public static ConfigFile load(Path folder, String body) {
    try {
      Path file =
          Files.writeString(
              folder.resolve("config.yaml"), "apiVersion: hcp-reconciler/v1\n" + body);
      return ConfigFile.load(file, Clock.fixed(Snapshots.NOW, ZoneOffset.UTC));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
