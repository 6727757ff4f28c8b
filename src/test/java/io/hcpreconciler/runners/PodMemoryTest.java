package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Manifests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class PodMemoryTest {
  static List<Path> manifests() throws IOException {
    try (Stream<Path> tasks = Files.list(Path.of("tekton/tasks"))) {
      return Stream.concat(Stream.of(Path.of("jobs/base/cronjob.yaml")), tasks).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("manifests")
  void theRequestCoversTheDocumentedPeak(Path manifest) throws IOException {
    String measured =
        Files.readString(Path.of("docs/performance.md"))
            .split("## The pod's memory", 2)[1]
            .split("\n## ", 2)[0];
    int peak =
        Pattern.compile("at\\s(\\d+)\\sMiB")
            .matcher(measured)
            .results()
            .mapToInt(each -> Integer.parseInt(each.group(1)))
            .max()
            .orElseThrow();
    JsonNode resources = Manifests.parse(Files.readString(manifest)).findParent("limits");

    assertThat(mebibytes(resources.at("/requests/memory")))
        .isBetween(peak, mebibytes(resources.at("/limits/memory")));
    assertThat(manifest).content().contains("-Xmx256m");
  }

  private static int mebibytes(JsonNode quantity) {
    return Integer.parseInt(quantity.asString().replace("Mi", ""));
  }
}
