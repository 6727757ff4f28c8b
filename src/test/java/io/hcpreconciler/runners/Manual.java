package io.hcpreconciler.runners;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manual's own examples, for tests that run them. */
final class Manual {
  private Manual() {}

  /** The first block of these pages that has the words. */
  static String block(String language, String words, String... pages) {
    return Stream.of(pages)
        .map(page -> assertDoesNotThrow(() -> Files.readString(Path.of(page))))
        .flatMap(
            text -> Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(text).results())
        .map(each -> each.group(1))
        .filter(each -> each.contains(words))
        .findFirst()
        .orElseThrow();
  }

  /** A folder with that block as its kustomization, beside the checkout. */
  static Path overlay(String words, String page) throws IOException {
    Path overlay = Scratch.folder("overlay");
    Files.createSymbolicLink(overlay.resolve("hcp-reconciler"), Path.of("").toAbsolutePath());
    Files.writeString(overlay.resolve("kustomization.yaml"), block("yaml", words, page));
    return overlay;
  }
}
