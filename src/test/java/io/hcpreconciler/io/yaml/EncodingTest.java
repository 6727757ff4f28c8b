package io.hcpreconciler.io.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hcpreconciler.cli.InProcess;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of file that a user gives, as Windows saves it. */
class EncodingTest {
  private static final Path RELEASED = Path.of("src/test/resources/released/5cca74b");

  private final InProcess cli = new InProcess();

  static Stream<Arguments> files() {
    String manifest = "examples/fleet/balanced/hostedcluster.yaml";
    return Stream.of("UTF-16LE", "UTF-16BE")
        .map(Charset::forName)
        .flatMap(
            charset ->
                Stream.of(
                    arguments("plan --from", Path.of(manifest), charset),
                    arguments("fix", Path.of(manifest), charset),
                    arguments("rules --config", RELEASED.resolve("config.yaml"), charset),
                    arguments("merge", RELEASED.resolve("report.json"), charset)));
  }

  @ParameterizedTest
  @MethodSource("files")
  void utf16IsReadWithItsMarkAndRefusedWithout(String command, Path sample, Charset charset)
      throws IOException {
    Path file = cli.folder().resolve("saved");
    String[] words =
        Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(file.toString()))
            .toArray(String[]::new);

    Files.writeString(file, "\uFEFF" + Files.readString(sample), charset);
    cli.run(words).expectExit(0);

    Files.writeString(file, Files.readString(sample), charset);
    assertThat(cli.run(words).expectExit(2).stderr())
        .contains(file + ":", "UTF-16 with no byte order mark", "save it as UTF-8")
        .hasLineCount(1);
  }
}
