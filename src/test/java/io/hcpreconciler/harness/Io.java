package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;

/** Runs I/O whose failure should simply fail the test. */
final class Io {
  private Io() {}

  interface Call<T> {
    T call() throws IOException, InterruptedException, GeneralSecurityException;
  }

  static <T> T unchecked(Call<T> call) {
    try {
      return call.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static Path write(Path file, String text) {
    return unchecked(() -> Files.writeString(file, text));
  }

  static String read(Path file) {
    return new String(unchecked(() -> Files.readAllBytes(file)), UTF_8);
  }

  static String resource(String name) {
    return unchecked(
        () -> {
          try (InputStream in = Io.class.getResourceAsStream("/harness/" + name)) {
            return new String(in.readAllBytes(), UTF_8);
          }
        });
  }
}
