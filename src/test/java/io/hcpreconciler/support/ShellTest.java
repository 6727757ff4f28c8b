package io.hcpreconciler.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "etcd-0",
        "",
        "a b",
        "it's",
        "$(echo x)",
        "`echo x`",
        "a;b",
        "*",
        "~",
        "a\nb",
        "\\"
      })
  void aShellReadsAQuotedWordBackUnchanged(String word) throws IOException {
    Process shell = new ProcessBuilder("sh", "-c", "printf '[%s]' " + Shell.quote(word)).start();

    assertThat(shell.getInputStream()).hasBinaryContent(("[" + word + "]").getBytes(UTF_8));
  }
}
